from eights_server.cli import main

main()
