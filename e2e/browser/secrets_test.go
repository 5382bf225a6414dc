package browser

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// planted finds the dummy secrets, in whatever spelling.
var planted = regexp.MustCompile(`dummy.{0,5}(typed|filled|later)|\b4111.?1111`)

// leaky repeats its secrets wherever a page can.
const leaky = `<html lang="fr"><form action="/in"><label>Mot de passe <input id="typed" name="p" type="password"></label>
	<input id="filled" name="f" type="password" value="dummy&amp;filled 77"><input id="card" name="c" aria-label="Numéro"><button>Entrer</button></form>
	<button id="show">Afficher</button><script>
	show.onclick = () => {
		for (const field of [typed, filled]) field.replaceWith(Object.assign(document.createElement("input"), {name: field.name, value: field.value}));
	};</script>`

const echoing = `<html lang="fr"><h1></h1><a>Encore</a><img><input><button>Dire</button><script>
	const said = [...new URLSearchParams(location.search).values()].join(" ");
	document.title = document.querySelector("h1").textContent = document.querySelector("input").value = localStorage.said = said;
	document.links[0] ?? document.querySelector("a").setAttribute("href", "/gone/" + encodeURIComponent(said));
	document.images[0].src = "/missing?x=" + encodeURIComponent(said);
	console.error(said);
	document.querySelector("button").onclick = () => {
		fetch("/save/" + encodeURIComponent(said), {method: "POST", body: "note " + said, headers: {"X-Note": encodeURIComponent(said)}});
		alert(said);
		throw new Error(said);
	};</script>`

func TestAShownPasswordStaysFilled(t *testing.T) {
	agent := rig.Open(t, leaky)
	agent.Type("#typed", "dummy-typed-4417")
	agent.Click("#show").Omits("dummy")
	if shown := agent.OK("browser_snapshot", nil).Omits("dummy", "REDACTED"); strings.Count(shown.Text, "[filled]") != 2 {
		t.Error("the two plain fields are not [filled]")
	}
}

func TestASecretStaysHiddenThroughWhatPagesCommonlyDo(t *testing.T) {
	agent := rig.Open(t, `<form id="code" oninput="event.target.parentNode.nextElementSibling?.firstChild.focus()">`+
		strings.Repeat(`<div><input maxlength="1"></div>`, 6)+`</form><p id="out"></p>
		<div id="masked" contenteditable style="-webkit-text-security: disc; height: 20px"></div><input id="card" autocomplete="cc-number">
		<button id="echo" onclick="out.textContent = masked.textContent + ' and ' + card.value.replaceAll(' ', '')">Echo</button>
		<button id="late" onclick="out.innerHTML = '<input type=password value=dummy-later>'; setTimeout(() => out.firstChild.type = 'text', 20)">Late</button>
		<form><input id="typed" name="p" type="password"></form>`)
	agent.Type("#code :first-child > input", "628375").Omits("value=")
	agent.Type("#masked", "dummy-filled").Omits("dummy")
	agent.Type("#card", "4111 1111 1111 1111")
	agent.Click("#echo", "REDACTED and REDACTED")
	agent.Click("#late", "[filled]").Omits("dummy")
	agent.Type("#typed", "dummy-typedx")
	agent.Press("Backspace")
	agent.OK("browser_press_key", args{"key": "Enter"}, "p=REDACTED").Omits("dummy")
}

func TestNoPlantedSecretIsInAnyReplyOrFile(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Site.Serve("/in", echoing)
	agent.Site.Serve("/", leaky)
	sweep := func(what, text string) {
		t.Helper()
		if at := planted.FindStringIndex(text); at != nil {
			t.Errorf("%s holds a secret: %s", what, text[max(0, at[0]-80):min(len(text), at[1]+20)])
		}
	}
	call := func(tool string, given args, says ...string) {
		t.Helper()
		sweep(tool, agent.OK(tool, given, says...).Text)
	}

	call("browser_session", args{"action": "start", "label": "sweep", "url": agent.Site.URL("/")})
	call("browser_type", args{"target": "#typed", "text": `dummy_typed "4417"`})
	call("browser_fill_form", args{"fields": []args{{"target": "#card", "value": "4111 1111 1111 1111"}}})
	call("browser_click", args{"target": "#show"})
	call("browser_click", args{"target": "text=Entrer"}, "p=REDACTED&f=REDACTED&c=REDACTED")
	call("browser_click", args{"target": "text=Dire", "include": "snapshot,console,network"}, "Sent: POST /save/REDACTED")
	for tool, given := range map[string]args{
		"browser_snapshot":         nil,
		"browser_find":             {"text": "dummy"},
		"browser_tabs":             {"action": "list"},
		"browser_eval":             {"expression": "[location.href, said]"},
		"browser_get_console_logs": nil,
		"browser_issues":           nil,
		"browser_storage":          {"area": "local"},
		"browser_network_requests": {"filePath": ".offstage/requests.har"},
		"browser_read":             {"format": "html", "filePath": ".offstage/page.html"},
		"browser_batch":            {"steps": []args{{"tool": "browser_read", "args": args{}}}},
		"browser_perf_trace":       {"action": "start", "reload": true, "durationMs": 1000, "filePath": "trace.json"},
		"audit_links":              nil,
		"audit_accessibility":      {"filePath": ".offstage/axe.json"},
	} {
		call(tool, given)
	}
	sweep("a failure", agent.Fails("browser_eval", args{"expression": "throw new Error(said)"}, "SCRIPT_ERROR").Text)
	call("browser_session", args{"action": "end"})

	files := 0
	rig.Must(t, filepath.WalkDir(agent.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		sweep(path, string(data))
		files++
		return err
	}))
	if files < 8 {
		t.Errorf("only %d files were swept", files)
	}
	const stored = `chrome.storage.local.get(null).then(JSON.stringify)`
	person.Worker(t).Until(`(await ` + stored + `).includes("SCRIPT_ERROR")`)
	sweep("the activity log", person.Worker(t).Eval(stored).(string))

	// Only a call that asks for them shows the values.
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/")})
	agent.OK("browser_storage", args{"area": "local", "revealValues": true}, "dummy_typed")
}

func TestSecretsStayHiddenAcrossShellCalls(t *testing.T) {
	t.Parallel()
	person, site, dir := rig.NewPerson(t), rig.NewSite(t), t.TempDir()
	site.Serve("/", leaky)
	site.Serve("/in", echoing)
	shell := func(words ...string) string {
		return rig.Shell(t, person.Home, dir, 0, append([]string{"call"}, words...)...)
	}
	shell("browser_navigate", "url="+site.URL("/"))
	shell("browser_type", "target=#typed", "text=dummy-typed-4417")
	shell("browser_tabs", "action=show")
	page := person.PageAt(t, site.URL("/"))
	page.Eval(`filled.value = ""`)
	person.ClicksOn(t, page, "#filled")
	person.Xdotool(t, "type", "dummy-later-5\n")
	page.Until(`document.title.includes("dummy-later-5")`)
	for _, words := range [][]string{{"browser_snapshot"}, {"browser_snapshot", "--json"}, {"browser_tabs", "action=list", "--json"}} {
		if text := shell(words...); planted.MatchString(text) || !strings.Contains(text, "p=REDACTED&f=REDACTED") {
			t.Errorf("%s printed:\n%s", words, text)
		}
	}
}
