//go:build linux

package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"webfetch/internal/sealed"
)

// A webServer is one of Debian's, with its stock settings and one site added.
// The site serves /var/www/html over TLS, and redirects /old to /orchard.html.
type webServer struct {
	needs    []string
	siteFile string // alone in its folder
	site     string
	command  string
}

var nginx = webServer{
	needs:    []string{"/usr/sbin/nginx"},
	siteFile: "/etc/nginx/sites-enabled/site",
	site: `server {
		listen 443 ssl;
		ssl_certificate /run/chain.pem;
		ssl_certificate_key /run/key.pem;
		root /var/www/html;
		location = /old { return 301 /orchard.html; }
	}`,
	command: "mkdir /var/log/nginx; exec /usr/sbin/nginx -g 'daemon off;'",
}

// lighttpd is here for GnuTLS. The other two are built on OpenSSL.
var lighttpd = webServer{
	needs:    []string{"/usr/sbin/lighttpd", "/usr/lib/lighttpd/mod_gnutls.so", "/usr/lib/lighttpd/mod_deflate.so"},
	siteFile: "/etc/lighttpd/conf-enabled/site.conf",
	site: `server.modules += ("mod_gnutls", "mod_deflate")
		deflate.mimetypes = ("text/html")
		deflate.allowed-encodings = ("gzip")
		url.redirect = ("^/old$" => "/orchard.html")
		$SERVER["socket"] == ":443" {
			ssl.engine = "enable"
			ssl.pemfile = "/run/chain.pem"
			ssl.privkey = "/run/key.pem"
		}`,
	command: "install -d -o www-data /var/log/lighttpd; exec /usr/sbin/lighttpd -D -f /etc/lighttpd/lighttpd.conf",
}

func apache(moreSettings string) webServer {
	return webServer{
		needs:    []string{"/usr/sbin/apache2", "/etc/apache2/envvars"},
		siteFile: "/etc/apache2/sites-enabled/site.conf",
		site: `<VirtualHost *:443>
			ServerName example.com
			SSLEngine on
			SSLCertificateFile /run/chain.pem
			SSLCertificateKeyFile /run/key.pem
			DocumentRoot /var/www/html
			Redirect /old /orchard.html
			` + moreSettings + `
			</VirtualHost>`,
		command: `. /etc/apache2/envvars; mkdir "$APACHE_RUN_DIR" "$APACHE_LOG_DIR"
			exec /usr/sbin/apache2 -D FOREGROUND -C 'Include mods-available/socache_shmcb.load' \
				-C 'Include mods-available/ssl.load' -c 'Include mods-available/ssl.conf'`,
	}
}

// run gives body a namespace in which s holds port 443.
func (s webServer) run(t *testing.T, body func(c caller)) {
	t.Helper()
	for _, path := range s.needs {
		if _, err := os.Stat(path); err != nil {
			sealed.Unavailable(t, err.Error())
		}
	}
	if os.Geteuid() != 0 {
		sealed.Unavailable(t, "needs root, since the server changes user")
	}
	c := caller{argv: []string{sealed.Binary(t, runtime.GOARCH)}}
	sealed.Run(t, func(w *sealed.World) {
		must(t, w.YieldHTTPS())
		s.install(t, w)
		s.start(t)
		body(c)
	})
}

// install writes only to folders that it has covered, so the host's stay as they are.
func (s webServer) install(t *testing.T, w *sealed.World) {
	t.Helper()
	for _, folder := range []string{"/run", "/var/log", "/var/www/html", filepath.Dir(s.siteFile)} {
		must(t, syscall.Mount("tmpfs", folder, "tmpfs", 0, "mode=755"))
	}
	var chain []byte
	for _, der := range w.TLS.Certificates[0].Certificate {
		chain = append(chain, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})...)
	}
	key, err := x509.MarshalPKCS8PrivateKey(w.TLS.Certificates[0].PrivateKey)
	must(t, err)
	for path, content := range map[string][]byte{
		"/run/chain.pem":             chain,
		"/run/key.pem":               pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		"/var/www/html/orchard.html": []byte(article(prose(4, 200))),
		s.siteFile:                   []byte(s.site + "\n"),
	} {
		must(t, os.WriteFile(path, content, 0o644))
		must(t, os.Chmod(path, 0o644)) // whatever the umask
	}
}

// start returns once the server listens, and stops it when the test ends.
func (s webServer) start(t *testing.T) {
	t.Helper()
	server := exec.Command("sh", "-ec", s.command)
	server.Stderr = os.Stderr
	// Apache signals its whole process group when it stops.
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	for range 1000 {
		if conn, err := net.Dial("tcp", sealed.Public+":443"); err == nil {
			must(t, conn.Close())
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	t.Fatal("the server never listened")
}

// stockGet fetches as Go's own client does, to show what the server is like.
func stockGet(url string) (compressed bool, err error) {
	client := http.Client{Transport: new(http.Transport)}
	defer client.CloseIdleConnections()
	reply, err := client.Get(url)
	if err != nil {
		return false, err
	}
	return reply.Uncompressed, reply.Body.Close()
}

func readsTheOrchard(t *testing.T, c caller) {
	t.Helper()
	if out := c.reads(t, sealed.Site+"/old", "# Orchard\n", "Survey 199 "); strings.Contains(out, "[Note:") {
		t.Errorf("a whole page has a note:\n%s", out)
	}
}

func TestDebiansServers(t *testing.T) {
	for name, server := range map[string]webServer{"nginx": nginx, "Apache": apache(""), "lighttpd": lighttpd} {
		t.Run(name, func(t *testing.T) {
			server.run(t, func(c caller) {
				if compressed, err := stockGet(sealed.Site + "/old"); !compressed {
					t.Fatalf("the server does not compress; %v", err)
				}
				readsTheOrchard(t, c)
				if o := c.with(sealed.Site+"/missing").run(t, ""); !strings.Contains(o.stderr, "404 Not Found") {
					t.Errorf("a missing page: %+v", o)
				}
			})
		})
	}
}

func TestAServerThatRenegotiates(t *testing.T) {
	apache(`SSLProtocol TLSv1.2
		<Location />
			SSLVerifyClient optional_no_ca
		</Location>`).run(t, func(c caller) {
		if _, err := stockGet(sealed.Site + "/old"); err == nil || !strings.Contains(err.Error(), "renegotiation") {
			t.Fatalf("the server does not renegotiate; %v", err)
		}
		readsTheOrchard(t, c)
	})
}
