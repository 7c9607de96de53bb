from spider_site.cli import main

main()
