package page

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

const uploadPage = `<input id="plain" type="file" accept=".txt" onchange="got(this.files)">
	<input id="many" type="file" multiple hidden onchange="got(this.files)">
	<button onclick="many.click()">Attach</button> <button>Idle</button>
	<button onclick="Object.assign(document.createElement('input'), {type: 'file', onchange() { got(this.files) }}).click()">Detached</button>
	<div style="height: 50px" ondragover="event.preventDefault()" ondrop="got(event.dataTransfer.files, event.dataTransfer.getData('text/x-note'))">Zone</div>
	<script>
		const got = (files, note = "") => hit([...files].map((file) => file.name + " " + file.type + " " + file.size).join() + note);
	</script>`

func TestUpload(t *testing.T) {
	rig.InEveryMode(t, func(t *testing.T, agent *rig.Agent) {
		rig.WriteFile(t, agent.Dir, "naïve.txt", []byte("four"))
		agent.Visit(uploadPage)
		paths, png := []string{"naïve.txt"}, []args{{"name": "dot.png", "base64": "iVBORw=="}}
		agent.OK("browser_upload_file", args{"target": "#plain", "paths": paths}, `[value="naïve.txt"]`)
		agent.OK("browser_upload_file", args{"target": "text=Attach", "paths": paths, "data": png}).Omits("asked for a file")
		agent.OK("browser_upload_file", args{"target": "text=Detached", "data": png})
		agent.OK("browser_upload_file", args{"target": "text=Zone", "paths": paths}, "Dropped")
		agent.OK("browser_upload_file", args{"target": "text=Zone", "data": []args{{"mimeType": "text/x-note", "text": "a note"}}})
		agent.Click("#plain", "no picker was shown")
		agent.OK("browser_upload_file", args{"data": png}, `asks for ".txt"`)

		agent.Fails("browser_upload_file", args{"target": "#plain", "paths": paths, "data": png}, "BAD_ARGS", "takes one file")
		agent.Fails("browser_upload_file", args{"target": "text=Idle", "paths": paths}, "NOT_ACTIONABLE", "asked for no file")
		const text, picture = "naïve.txt text/plain 4", "dot.png image/png 4"
		agent.Site.WasHit(text, text+","+picture, picture, text, "a note", picture)
		agent.NeverAttached()
	})
}

func TestUploadLimitsAndTheFileGate(t *testing.T) {
	agent := rig.Open(t, uploadPage)
	rig.WriteFile(t, agent.Dir, ".env", []byte("secret"))
	rig.WriteFile(t, agent.Dir, "huge.bin", nil)
	if err := os.Truncate(filepath.Join(agent.Dir, "huge.bin"), 50<<20+1); err != nil {
		t.Fatal(err)
	}
	outside := t.TempDir()
	rig.WriteFile(t, outside, "outside.txt", []byte("secret"))
	for path, code := range map[string]string{
		".env": "POLICY_DENIED", filepath.Join(outside, "outside.txt"): "POLICY_DENIED", "missing.txt": "NOT_FOUND", "huge.bin": "LIMIT_EXCEEDED",
	} {
		agent.Fails("browser_upload_file", args{"target": "#plain", "paths": path}, code)
	}
	agent.Site.WasHit()
}

// Both directions of the link must cut and join messages that are far over Chrome's 1 MiB.
func TestLargeMessagesCrossTheLinkWhole(t *testing.T) {
	agent := rig.Open(t, uploadPage+`<pre id="long" hidden></pre>`)
	data := make([]byte, 9<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	rig.WriteFile(t, agent.Dir, "noise.bin", data)
	agent.OK("browser_upload_file", args{"target": "#many", "paths": "noise.bin"})
	agent.Page.Has(`many.files[0].arrayBuffer().then((bytes) => crypto.subtle.digest("SHA-256", bytes)).then((sum) => new Uint8Array(sum).toHex())`,
		fmt.Sprintf("%x", sha256.Sum256(data)))

	agent.Page.Eval(`void (long.textContent = '🎭"é'.repeat(400000))`)
	agent.OK("browser_read", args{"format": "html", "target": "#long", "filePath": "long.html"})
	saved, err := os.ReadFile(filepath.Join(agent.Dir, ".offstage", "long.html"))
	if want := `<pre id="long" hidden="">` + strings.Repeat(`🎭"é`, 400_000) + "</pre>\n"; err != nil || string(saved) != want {
		t.Errorf("the file has %d bytes, not the %d expected (%v)", len(saved), len(want), err)
	}
}
