web: partyhost serve --host 0.0.0.0
