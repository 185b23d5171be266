#!/usr/bin/env bash
# A second wall behind webfetch's own address check: host firewall rules that
# keep one container subnet away from the inside network and from the host.
#
# The same rules stand in two tables. In "filter" they refuse at once, but Docker,
# VPNs and firewalls put their own ACCEPT ahead there. So they also stand in
# "security", which every packet that "filter" accepted must still pass, and
# which can only drop.
set -euo pipefail

usage() {
	cat <<'USAGE'
usage: egress-filter.sh [--status | --remove | --install-unit]

  (no option)     put the rules in place; safe to repeat
  --status        exit 1 unless the rules are in force: whole, and with none ahead
  --remove        take out the rules of every subnet, and the unit if installed
  --install-unit  apply the rules now and at every boot, from a root-owned copy

  EGRESS_SUBNET   the IPv4 subnet to confine (default 172.30.0.0/24)
  EGRESS_DNS      resolvers it may ask on port 53 (default: the host's own)
USAGE
}

# The last entry is Azure's host agent, which sits in public address space.
readonly INSIDE=(10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 169.254.0.0/16 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32)
readonly ROUTED=WEBFETCH-ROUTED HOST=WEBFETCH-HOST
readonly COPY=/usr/local/sbin/webfetch-egress-filter
readonly UNIT=webfetch-egress-filter.service
readonly UNIT_FILE=/etc/systemd/system/$UNIT

die() {
	echo "egress-filter: $*" >&2
	exit 2
}

# Leading zeros are refused because iptables would read them as octal.
is_address() {
	local octet='(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])'
	[[ $1 =~ ^($octet\.){3}$octet$ ]]
}

read_subnet() {
	subnet=${EGRESS_SUBNET:-172.30.0.0/24}
	local address=${subnet%/*} bits=${subnet##*/} a b c d
	if ! is_address "$address" || [[ ! $bits =~ ^([89]|[12][0-9]|30)$ ]]; then
		die "EGRESS_SUBNET ${subnet@Q} is not an IPv4 subnet from /8 to /30, such as 172.30.0.0/24"
	fi
	IFS=. read -r a b c d <<<"$address"
	if (((a << 24 | b << 16 | c << 8 | d) & ((1 << (32 - bits)) - 1))); then
		die "EGRESS_SUBNET $subnet has host bits set; give the subnet's first address"
	fi
}

# Behind systemd-resolved's stub, the real servers are in the second file.
host_resolvers() {
	local file
	for file in /etc/resolv.conf /run/systemd/resolve/resolv.conf; do
		if [[ -r $file ]]; then
			awk '$1 == "nameserver" { sub(/[\r#;].*/, "", $2); print $2 }' "$file"
		fi
	done | sort -u
}

read_resolvers() {
	local address
	read -ra chosen_resolvers <<<"${EGRESS_DNS:+${EGRESS_DNS//[,[:space:]]/ }}"
	for address in "${chosen_resolvers[@]}"; do
		is_address "$address" || die "EGRESS_DNS: ${address@Q} is not an IPv4 address"
	done
	resolvers=("${chosen_resolvers[@]}")
	((${#resolvers[@]} == 0)) || return 0
	# Docker asks a loopback resolver from the host's side, so it needs no rule.
	while read -r address; do
		if is_address "$address" && [[ $address != 127.* ]]; then
			resolvers+=("$address")
		fi
	done < <(host_resolvers)
}

# rules prints both chains, with the target $1, as `iptables -S` lists them, so
# that --status can compare text. They never ACCEPT: what passes still meets the
# host's own rules.
rules() {
	local refuse="-j $1" chain address protocol range
	for chain in $ROUTED $HOST; do
		# Answers only. A connection that the subnet opened earlier is cut.
		echo "-A $chain -m conntrack --ctstate RELATED,ESTABLISHED --ctdir REPLY -j RETURN"
		for address in "${resolvers[@]}"; do
			for protocol in udp tcp; do
				echo "-A $chain -p $protocol -m conntrack --ctorigdst $address --ctorigdstport 53 -j RETURN"
			done
		done
	done
	# A port that Docker publishes is forwarded, yet it is one of the host's:
	# it is judged by the address that was dialled, before translation.
	echo "-A $ROUTED -m conntrack --ctstate DNAT -g $HOST"
	for range in "${INSIDE[@]}"; do
		echo "-A $ROUTED -d $range $refuse"
		echo "-A $HOST -m conntrack --ctorigdst ${range%/32} $refuse"
	done
	echo "-A $HOST -p tcp -m conntrack --ctorigdstport 443 -j RETURN"
	echo "-A $HOST $refuse"
}

# The functions below work on the table that read_table listed last.
read_table() {
	table=$1
	listing=$(iptables -w -t "$table" -S) || die "cannot read the $table table; this needs root, iptables, and a kernel that has the table"
}

has_rule() { grep -qxF -- "$1" <<<"$listing"; }

# deletions prints a -D line for every jump to our chains from a source that matches a pattern.
deletions() { sed -n "\\|^-A [^ ]* -s $1 -j WEBFETCH-|s/^-A/-D/p" <<<"$listing"; }

# commit applies the lines on stdin in one transaction, which leaves no moment
# without rules. Declaring a chain empties it.
commit() {
	printf '*%s\n:%s - [0:0]\n:%s - [0:0]\n%s\nCOMMIT\n' "$table" $ROUTED $HOST "$(cat)" | iptables-restore -w --noflush
}

# jumps leads the subnet's packets to our chains, the forwarded ones from chain $1.
jumps() {
	deletions "$subnet"
	echo "-I $1 -s $subnet -j $ROUTED"
	echo "-I INPUT -s $subnet -j $HOST"
}

apply() {
	read_table security
	{
		rules DROP
		jumps FORWARD
	} | commit
	read_table filter
	{
		# At boot this runs ahead of Docker, which keeps a chain that it finds.
		has_rule '-N DOCKER-USER' || echo '-N DOCKER-USER'
		has_rule '-A FORWARD -j DOCKER-USER' || echo '-I FORWARD -j DOCKER-USER'
		rules 'REJECT --reject-with icmp-admin-prohibited'
		jumps DOCKER-USER
	} | commit
	status
}

fault() {
	echo "egress-filter: table $table: $*" >&2
	faults=$((faults + 1))
}

# An earlier rule of someone else's could accept a packet before ours sees it.
check_jump() {
	local jump="-A $1 -s $subnet -j $2" earlier
	if ! has_rule "$jump"; then
		fault "missing: $jump"
		return
	fi
	earlier=$(awk -v chain="$1" -v jump="$jump" \
		'$0 == jump { exit } $1 == "-A" && $2 == chain && !/-j (WEBFETCH-[A-Z]+|DROP)$/ { print; exit }' <<<"$listing")
	[[ -z $earlier ]] || fault "comes before the filter: $earlier"
}

check_chain() {
	local wanted rule before=$faults
	wanted=$(rules DROP | grep -- "^-A $1 ")
	while read -r rule; do
		has_rule "$rule" || fault "missing: $rule"
	done <<<"$wanted"
	if ((faults == before)) && [[ $wanted != "$(grep -- "^-A $1 " <<<"$listing")" ]]; then
		fault "$1 holds other rules too, or is out of order"
	fi
}

# Only the security table decides whether a packet gets through.
status() {
	read_table security
	faults=0
	check_jump FORWARD $ROUTED
	check_jump INPUT $HOST
	check_chain $ROUTED
	check_chain $HOST
	if ((faults)); then
		echo "egress-filter: $subnet is not filtered as it should be; run this script with no option" >&2
		exit 1
	fi
	echo "egress-filter: $subnet is filtered; resolvers let through: ${resolvers[*]:-none}"
}

remove() {
	if [[ -e $UNIT_FILE ]]; then
		systemctl disable --now $UNIT
		rm -f $UNIT_FILE $COPY
		systemctl daemon-reload
	fi
	for table in filter security; do
		read_table $table
		{
			deletions '[^ ]*'
			echo "-X $ROUTED"
			echo "-X $HOST"
		} | commit
	done
	echo "egress-filter: removed"
}

# The unit runs a copy, since whoever can edit a checkout must not get root at
# boot. It has no ExecStop: stopping it must not open the network.
install_unit() {
	apply
	[[ $0 -ef $COPY ]] || install -D -o root -g root -m 0755 "$0" $COPY
	install -o root -g root -m 0644 /dev/stdin $UNIT_FILE <<UNIT
[Unit]
Description=Keep the webfetch subnet away from the inside network
Wants=network-online.target
After=network-online.target firewalld.service netfilter-persistent.service nftables.service ufw.service
Before=docker.service
PartOf=docker.service

[Service]
Type=oneshot
RemainAfterExit=yes
Environment="EGRESS_SUBNET=$subnet" "EGRESS_DNS=${chosen_resolvers[*]}"
ExecStart=$COPY

[Install]
WantedBy=multi-user.target docker.service
UNIT
	systemctl daemon-reload
	systemctl enable --now $UNIT
}

(($# <= 1)) || die "give one option at most; see --help"
case ${1-} in
'') action=apply ;;
--status) action=status ;;
--remove) action=remove ;;
--install-unit) action=install_unit ;;
-h | --help) action=usage ;;
*) die "unknown option ${1@Q}; see --help" ;;
esac
read_subnet
read_resolvers
$action
