FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
# Building the wheel builds the page, which needs Node.
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN python -m venv /opt/kabal \
    && /opt/kabal/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/kabal /opt/kabal
RUN useradd --uid 10001 --create-home kabal
USER 10001
ENV PATH=/opt/kabal/bin:$PATH KABAL_HOST=0.0.0.0
EXPOSE 8080
# Not urllib, which would ask through http_proxy.
HEALTHCHECK --interval=5s --timeout=3s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', os.getenv('KABAL_PORT') or 8080); c.request('GET', '/readyz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["kabal"]
CMD ["serve"]
