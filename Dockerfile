FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv --without-pip /opt/checkwright \
    && pip --python /opt/checkwright/bin/python install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home checkwright \
    && install -d -o checkwright -g checkwright -m 700 /data
COPY --from=build /opt/checkwright /opt/checkwright
ENV PATH=/opt/checkwright/bin:$PATH \
    PYTHONUNBUFFERED=1
USER 10001
# The default database is checkwright.db in the working directory.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["checkwright"]
CMD ["run"]
