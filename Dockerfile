FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --system --uid 10001 dominoes \
    && install --directory --owner dominoes /data

USER dominoes
WORKDIR /data
VOLUME /data
ENTRYPOINT ["dominoes-bot"]
CMD ["run", "--stay"]
