from throwdown_server.cli.main import main

main(prog_name="throwdown")
