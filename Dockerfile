# Railway, Fly and Render build this too. Railway refuses VOLUME, so compose.yaml names the volume.
FROM python:3.13-slim-trixie

# Vosk needs it on Arm. Debian drops a version when it mends it, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends libatomic1 && rm -rf /var/lib/apt/lists/*

WORKDIR /app
COPY . .
RUN pip install --no-cache-dir -r requirements.txt && install -d -o 65534 -g 65534 /data /models

# Debian's "nobody".
USER 65534:65534
ENV HOME=/data PARTYHOST_HOME=/data PARTYHOST_MODELS=/models
RUN partyhost models get meaning

EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/healthz' % os.getenv('PORT', 8000))"]
CMD ["partyhost", "serve", "--host", "0.0.0.0"]
