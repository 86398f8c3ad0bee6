.PHONY: tutorials

tutorials: all ## run the commands of every tutorial, against a Sente installed in a temporary folder
	+@MAKE="$(MAKE)" scripts/check-tutorials
