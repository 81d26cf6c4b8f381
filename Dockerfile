FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /out/bin/ ./cmd/server ./cmd/computatrix
# The final image has no shell to make folders with.
RUN mkdir -p /out/root/data /out/root/tmp

FROM scratch
COPY --from=build /out/bin/ /usr/local/bin/
COPY --from=build --chown=65532:65532 /out/root/ /
COPY LICENSE /LICENSE
ENV PATH=/usr/local/bin
USER 65532:65532
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["server", "--check-health", "--addr", "0.0.0.0:8080"]
CMD ["server", "--addr", "0.0.0.0:8080", "--data", "/data"]
