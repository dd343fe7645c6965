from pacverify.cli import main

main(prog_name="pacverify")
