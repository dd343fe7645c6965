import pacverify

test_find_s = pacverify.conformance_tests("find-s", "finder:find_s")
