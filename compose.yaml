services:
  partyhost:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "${PORT:-8000}:8000"
    env_file:
      - path: .env
        required: false
    environment: # These win over a .env that was written for a laptop.
      PORT: "8000"
      PARTYHOST_HOME: /data
      PARTYHOST_MODELS: /models
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, python, -c, "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/healthz' % os.environ['PORT'])"]
      interval: 30s
      timeout: 10s
      start_period: 30s

volumes:
  data:
