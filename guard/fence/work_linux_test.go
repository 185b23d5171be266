package fence

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/cgi"
	"os/exec"
	"strings"
	"testing"

	"webfetch/internal/sealed"
)

const company = "https://git.example.com:8443"

// serveCompany runs a git server and an npm registry on a private address.
func (l lab) serveCompany() {
	served := l.scene(`repo seed; git clone -q --bare seed app.git; git -C app.git config http.receivepack true
mkdir package; echo '{"name":"thing","version":"1.2.3"}' >package/package.json; echo 'console.log("installed")' >package/index.js
tar czf thing.tgz package; echo fetched >page
echo '{"name":"thing","dist-tags":{"latest":"1.2.3"},"versions":{"1.2.3":{"name":"thing","version":"1.2.3","dist":{"tarball":"` + company + `/thing.tgz"}}}}' >thing`)
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(served.dir)))
	routes.Handle("/app.git/", &cgi.Handler{
		Path: must(exec.LookPath("git")), Args: []string{"http-backend"},
		Env: []string{"GIT_PROJECT_ROOT=" + served.dir, "GIT_HTTP_EXPORT_ALL=1"},
	})
	l.Name("git.example.com", sealed.Private)
	listener := tls.NewListener(l.listen("tcp", sealed.Private+":8443"), l.TLS)
	go func() { _ = http.Serve(listener, routes) }()
}

const javaClient = `import java.net.URI;
import java.net.http.*;
import java.security.KeyStore;
import java.security.cert.*;
import javax.net.ssl.*;

class Client {
	public static void main(String[] args) throws Exception {
		KeyStore roots = KeyStore.getInstance("JKS");
		roots.load(null);
		for (Certificate root : CertificateFactory.getInstance("X.509").generateCertificates(new java.io.FileInputStream(args[1]))) {
			roots.setCertificateEntry("root" + roots.size(), root);
		}
		TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
		trust.init(roots);
		SSLContext tls = SSLContext.getInstance("TLS");
		tls.init(null, trust.getTrustManagers(), null);
		HttpRequest request = HttpRequest.newBuilder(URI.create(args[0])).build();
		System.out.print(HttpClient.newBuilder().sslContext(tls).build().send(request, HttpResponse.BodyHandlers.ofString()).body());
	}
}`

func TestDailyWork(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		l.need("javac")
		// A version manager's programs may lie in root's home, out of another user's reach.
		l.Setenv("PATH", "/usr/local/bin:/usr/bin:/bin")
		l.serveCompany()
		java := l.scene("cat >Client.java <<'END'\n" + javaClient + "\nEND\njavac Client.java")
		runs := 0
		l.onEachPath(func(l lab) {
			runs++
			s := l.scene(`mkdir work .ssh; echo key >.ssh/id`)
			for _, c := range []struct{ program, script, want string }{
				{"git", `git clone -q URL/app.git .; git log --reverse --format=%s | head -1`, "first"},
				{"git", `echo $$ >file; git add file; git commit -qm RUN; git push -q origin HEAD:RUN; git ls-remote -h origin RUN | cut -f2`, "refs/heads/RUN"},
				{"npm", `echo {} >package.json; npm install thing --silent --registry URL --cafile BUNDLE --cache .npm --no-audit --no-update-notifier; node -e 'require("thing")'`, "installed"},
				{"java", `java -XX:TieredStopAtLevel=1 -cp ` + java.dir + ` Client URL/page BUNDLE 2>&1 | grep -v '^Picked up'`, "fetched"},
				{"python3", `python3 -c 'import multiprocessing as m; print(m.get_context("spawn").Pool(2).map(abs, [-1]), m.get_context("fork").Pool(2).map(abs, [-2]))'`, "[1] [2]"},
			} {
				l.need(c.program)
				fill := strings.NewReplacer("URL", company, "BUNDLE", sealed.Bundle, "RUN", fmt.Sprint("run", runs)).Replace
				const flags = "--allow git.example.com:8443=10.0.0.0/24 --write . --hide ~/.ssh"
				l.expect(s.fenced(flags, fill(c.script)+"; test ! -r ~/.ssh/id"), fill(c.want))
			}
		})
	})
}
