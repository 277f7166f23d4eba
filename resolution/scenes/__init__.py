"""Side scenes' tabs and dialogs. The scenes themselves are in rpgtools/campaigns."""
