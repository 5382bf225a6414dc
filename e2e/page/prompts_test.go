package page

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestNoWayOfPrintingHangsTheTab(t *testing.T) {
	rig.InModes(t, bothKindsOfInput, func(t *testing.T, agent *rig.Agent) {
		agent.Site.Serve("/slip", `<script>print()</script>Slip`)
		agent.Visit(`<script>
				const frame = (settings) => document.body.appendChild(Object.assign(document.createElement("iframe"), settings));
				function written() {
					const { contentDocument, contentWindow } = frame();
					contentDocument.write("Ticket");
					contentDocument.close();
					contentWindow.print();
				}
			</script>
			<button onclick="written()">Written</button><button onclick="frame({ name: 'p' }); frames.p.print()">Named</button>
			<button onclick="frame({ srcdoc: '<script>print()</' + 'script>' })">Inline</button>
			<button onclick="frame({ srcdoc: 'Ticket', onload() { this.contentWindow.print() } })">Loaded</button>
			<button onclick="document.execCommand('print')">Command</button><button onclick="frame({ src: '{{other}}/slip' })">Foreign</button>`)
		for _, way := range []string{"Written", "Named", "Inline", "Loaded", "Command", "Foreign"} {
			said := agent.Click("text=" + way).Text
			rig.Eventually(t, "word of the print dialog", func() bool {
				said += agent.OK("browser_find", args{"text": way}).Text
				return strings.Contains(said, "Dialog (print) was dismissed")
			})
		}
	})
}

func TestChromesOwnPromptsAreNamed(t *testing.T) {
	agent := rig.Open(t, `<button onclick="navigator.geolocation.getCurrentPosition(({ coords }) => hit(coords.latitude))">Locate</button>
		<button onclick="Notification.requestPermission()">Notify</button><a href="mailto:desk@example.test">Mail</a>
		<button onclick="navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {})">Talk</button>`)
	for button, says := range map[string]string{"Locate": "browser_emulate geolocation", "Notify": "handoff", "Talk": "microphone", "Mail": "another program"} {
		agent.Click("text="+button, says).Omits("Nothing changed", "synthetic")
	}
	agent.NeverAttached()
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_emulate", args{"geolocation": "60,10"})
	agent.Click("text=Locate").Omits("permission")
	rig.Eventually(t, "the position", func() bool { return len(agent.Site.Hits()) > 0 })
}

func TestHTTPCredentials(t *testing.T) {
	agent := rig.Begin(t)
	guarded := func(w http.ResponseWriter, r *http.Request) {
		if name, password, _ := r.BasicAuth(); name != "kim" || password != "s3cret-pass" {
			w.Header().Set("WWW-Authenticate", `Basic realm="Preview"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = io.WriteString(w, "<!doctype html><h1>Preview</h1>")
	}
	agent.Site.Handle("/preview", guarded)
	agent.Visit(`<button onclick="fetch('/preview')">Load</button>`)
	agent.Click("button", "name and password", "browser_navigate")
	address := agent.Site.URL("/preview")
	agent.Fails("browser_navigate", args{"url": address}, "NAVIGATION_FAILED", "HTTP authentication", "NAME:PASSWORD@")
	agent.OK("browser_navigate", args{"url": strings.Replace(address, "//", "//kim:s3cret-pass@", 1)}, `heading "Preview"`).Omits("401", "s3cret")
	agent.OK("browser_network_requests", nil, "200").Omits("401", "s3cret")
}
