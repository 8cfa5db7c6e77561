from slugfest_clients.cli import main

main()
