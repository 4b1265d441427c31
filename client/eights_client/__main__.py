from eights_client.cli import main

main()
