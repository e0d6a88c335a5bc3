from wordseam.cli import main

main()
