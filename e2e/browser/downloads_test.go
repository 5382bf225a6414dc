package browser

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"offstage/e2e/rig"
)

// wasSaved checks that the reply names files with these contents, in any order.
func wasSaved(t *testing.T, reply rig.Reply, want ...string) {
	t.Helper()
	var got []string
	for _, match := range regexp.MustCompile(`Downloaded ("[^"]+")`).FindAllStringSubmatch(reply.Text, -1) {
		path, _ := strconv.Unquote(match[1])
		content, err := os.ReadFile(path)
		rig.Must(t, err)
		got = append(got, string(content))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Fatalf("the files hold %q, not %q", got, want)
	}
}

func TestEveryDownloadIsSavedOrNamedAsHeld(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Site.Handle("/invoice", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Disposition", "attachment")
		_, _ = io.WriteString(w, "invoice "+r.URL.RawQuery)
	})
	agent.Visit(`<button onclick="save('sheet ' + ++count)">One</button><button onclick="save('left'); save('right')">Two</button>
		<a href="data:text/plain,inline" download="../a:b.txt">Inline</a><a href="/invoice?1" target="_blank">Tab</a><a href="/invoice?2">Here</a>
		<button onclick="pick()">Picker</button><script>
			let count = 0;
			function save(text) {
				const href = URL.createObjectURL(new Blob([text]));
				Object.assign(document.createElement("a"), { href, download: "export.txt" }).click();
				URL.revokeObjectURL(href);
			}
			async function pick() {
				const file = await (await showSaveFilePicker({ suggestedName: "drawing.svg" })).createWritable();
				await file.write("first draft");
				await file.write({ type: "write", position: 0, data: "final" });
				await file.close();
			}
		</script>`)
	for _, want := range []string{"sheet 1", "sheet 2", "sheet 3"} {
		wasSaved(t, agent.Click("text=One"), want)
	}
	wasSaved(t, agent.Click("text=Inline"), "inline")
	wasSaved(t, agent.Click("text=Picker", "drawing.svg"), "final draft")
	wasSaved(t, agent.Click("text=Tab").Omits("New tab"), "invoice 1")
	agent.OK("browser_tabs", args{"action": "list"}).Omits("about:blank", "invoice")
	agent.OK("browser_storage", args{"area": "downloads"}, "invoice")

	// The second of these is the one that Chrome allows unasked.
	wasSaved(t, agent.Click("text=Two"), "left", "right")
	wasSaved(t, agent.Click("text=Two", "Chrome is holding it"), "left")
	wasSaved(t, agent.Click("text=Here", "/invoice?2 has not begun", "browser_navigate").Omits("advanced"))
	wasSaved(t, agent.OK("browser_navigate", args{"url": agent.Site.URL("/invoice?2")}), "invoice 2")
	agent.NeverAttached()
	person.Page(t).Has("noticed", []string{})
}

func TestABlobThatAFrameCannotShowIsNamedAsADownload(t *testing.T) {
	agent := rig.Open(t, `<button onclick="out.src = window.URL.createObjectURL(new Blob(['a,b'], {type: 'text/csv'}))">Export</button>
		<iframe id="out" hidden></iframe>`)
	wasSaved(t, agent.Click("text=Export").Omits("still waiting"), "a,b")
	wasSaved(t, agent.Click("text=Export", "Chrome is holding it").Omits("still waiting"))
}
