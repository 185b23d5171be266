# Any image with Go 1.26, a POSIX shell and /etc/ssl/certs/ca-certificates.crt will do.
ARG BUILDER=docker.io/library/golang:1.26-bookworm

FROM ${BUILDER} AS source
# A mirror of the module proxy, if you need one. go.sum still checks every module.
ARG GOPROXY
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .

FROM source AS build-runner
ARG VERSION=dev
ARG SKILL_GOARCH=386
RUN sh deploy/build-skill.sh /out

FROM source AS build
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -buildvcs=false \
    -ldflags "-s -w -X webfetch/internal/cli.version=${VERSION}" -o /out/webfetch .

# The skill folder and its 32-bit binary, for a runner's image to COPY --from.
FROM scratch AS runner
COPY --from=build-runner /out/ /

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /out/webfetch /webfetch
USER 10001:10001
ENTRYPOINT ["/webfetch"]
