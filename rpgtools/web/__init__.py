"""What every page uses: forms, template tags, errors, throttles, uploads and downloads."""
