# The one container that may reach the internet. Put egress-filter.sh on the
# host first, with the same EGRESS_SUBNET; see docs/deployment.md.
name: webfetch

services:
  egress:
    build: ..
    image: webfetch
    user: "10001:10001"
    read_only: true
    tmpfs:
      - /tmp:rw,noexec,nosuid,nodev,size=16m,mode=1777
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    pids_limit: 64
    mem_limit: 256m
    memswap_limit: 256m # memory and swap together, so no swap
    cpus: 1
    sysctls:
      # The host filter is IPv4 only, and a link-local address would reach the host.
      net.ipv6.conf.all.disable_ipv6: 1
    networks: [egress]

networks:
  # Attach nothing else: traffic within one bridge may never meet the filter.
  egress:
    driver: bridge
    enable_ipv6: false
    ipam:
      config:
        - subnet: ${EGRESS_SUBNET:-172.30.0.0/24}
