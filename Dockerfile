FROM python:3.12-slim

RUN apt-get update && apt-get install -y --no-install-recommends libseccomp2 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home subgrader && install -d -o subgrader -g subgrader -m 700 /data

COPY . /source
# Packages for exercises: `data` or `torch`. TORCH_INDEX is where PyTorch's CPU build is; see docs/packages.md.
ARG EXTRAS="" TORCH_INDEX=""
RUN install="pip install --no-cache-dir --constraint /source/constraints.txt" \
  && if [ -n "$TORCH_INDEX" ]; then $install --no-deps --index-url "$TORCH_INDEX" torch; fi \
  && $install "/source[cluster${EXTRAS:+,$EXTRAS}]" && rm -rf /source

# A proxy on the host reaches the container from the gateway of Docker's bridge.
ENV SUBGRADER_HOST=0.0.0.0 SUBGRADER_PORT=8000 SUBGRADER_DATA=/data SUBGRADER_TRUSTED_PROXIES=127.0.0.1,gateway
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
  CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['SUBGRADER_PORT'] + '/healthz')"]
CMD ["subgrader", "serve"]
