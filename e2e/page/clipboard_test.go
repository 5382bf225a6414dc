package page

import (
	"testing"

	"offstage/e2e/rig"
)

const copyingPage = `<input id="source" value="first second"><input id="plain"><div id="rich" contenteditable></div><p id="text">Some <b>bold</b> words</p>
	<button onclick="navigator.clipboard.writeText('https://example.test/?token=s3cret-0123456789').then(() => hit('written'))">Link</button>
	<button onclick="source.select(); hit(document.execCommand('copy'))">Old</button>
	<button onclick="navigator.clipboard.write([new ClipboardItem({ 'text/plain': 'Hi', 'text/html': '<i>Hi</i><img src=x onerror=hit(1)>' })])">Rich</button>
	<button onclick="navigator.clipboard.readText().then(hit, ({ name }) => hit(name))">Read</button>`

func TestTheAgentHasAClipboardOfItsOwn(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	site := rig.NewSite(t)
	site.Serve("/", `<textarea autofocus onfocus="this.select()">the person's own</textarea>`)
	theirs := person.Opens(t, site.URL("/"))
	theirs.Until(`document.hasFocus() && document.activeElement.selectionEnd > 0`)
	person.Xdotool(t, "key", "ctrl+x")
	theirs.Until(`document.activeElement.value === ""`)

	for _, isAdvanced := range []bool{false, true} {
		agent := person.Agent(t)
		agent.OK("browser_advanced_mode", args{"enable": isAdvanced})
		agent.Visit(copyingPage)
		press := func(target, key, words string, says ...string) {
			agent.OK("browser_press_key", args{"target": target, "key": key, "select": words}, says...)
		}
		press("#plain", "Control+v", "", "Your clipboard is empty")
		agent.Click("text=Link", "Copied to your own clipboard", "https://example.test/").Omits("s3cret")
		agent.Click("text=Old", `"first second"`)
		press("#source", "Control+x", "second", `"second"`)
		press("#plain", "Shift+Insert", "")
		press("#text", "ControlOrMeta+c", "bold words", `"bold words"`)
		press("#rich", "Control+v", "")
		agent.Click("text=Rich")
		press("#rich", "Control+End", "")
		agent.Press("Control+v")
		agent.Click("text=Read")
		agent.Page.Has(`[source.value, plain.value, rich.textContent, rich.querySelector("b").textContent, rich.querySelector("i").textContent]`,
			[]string{"first ", "second", "bold wordsHi", "bold", "Hi"})

		// Another site is given the clipboard only by a paste.
		agent.OK("browser_navigate", args{"url": agent.Site.OtherURL("/")})
		agent.Click("text=Read", "was refused")
		press("#plain", "Control+v", "", `[value="Hi"]`)
		agent.Site.WasHit("written", "true", "Hi", "NotAllowedError")
	}
	person.Xdotool(t, "key", "ctrl+v")
	theirs.Until(`document.activeElement.value === "the person's own"`)
}
