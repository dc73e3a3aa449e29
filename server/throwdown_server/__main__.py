from throwdown_server.cli import main

main(prog_name="throwdown")
