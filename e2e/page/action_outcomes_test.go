package page

import (
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// The pages here are those on which a careless reply would be untrue.

func TestAClickNeverLandsOnWhatHoveringRevealed(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Hidden, rig.Advanced}, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<style>div { position: relative; width: 300px; height: 60px } button { position: absolute }</style>
			<div id="row" onclick="hit(event.target.id)" onmouseenter="trash.hidden = false">Mail <button id="trash" hidden
				style="inset: 20px 120px">Delete</button></div>
			<div id="filled" onclick="hit(event.target.id)" onmouseenter="buy.hidden = false">Card <button id="buy" hidden style="inset: 0">Buy</button></div>
			<h2 style="width: 99px"><a href="#" style="display: block" onclick="hit('link')">Title</a></h2>
			<p><input type="button" value="Shy" onmousedown="hit('pressed'); this.remove()" onclick="hit('never')"></p>
			<p><input type="button" value="Forced" onmousedown="hit('forced'); this.remove()"></p>`)
		agent.Click("#row", `button "Delete"`).Omits("- generic") // With a button in it, the row is still clickable.
		agent.Fails("browser_click", args{"target": "#filled"}, "NOT_ACTIONABLE", `button "Buy"`, "appeared under the pointer")
		agent.Click("h2", `, on link "Title"`)
		agent.OK("browser_click", args{"target": "text=Forced", "force": true})
		agent.Click("text=Shy", "no click event followed")
		agent.Site.WasHit("row", "link", "forced", "pressed")
	})
}

func TestQuietEffectsAreNotCalledNothing(t *testing.T) {
	agent := rig.Open(t, `<input id="n" aria-label="Quantity" value="1"><button onclick="n.value++">More</button>
		<button onclick="navigator.sendBeacon('/hit', 'beacon')">Beacon</button> <button onclick="localStorage.setItem('a', 'b')">Store</button>
		<button onclick="n.focus()">Edit</button>
		<button onclick="this.insertAdjacentHTML('afterend', '<p role=alert id=toast>Save failed</p>'); setTimeout(() => toast.remove(), 300)">Save</button>
		<form><input aria-label="Email" required><button>Send</button></form>`)
	for button, says := range map[string]string{
		"More": `[value="2"]`, "Beacon": "reacted", "Store": "reacted", "Edit": `The focus is now on textbox "Quantity"`,
		"Save": `Shown for a moment: "Save failed"`, "Send": `The browser found the form invalid: "Email: Please fill`,
	} {
		agent.Click("text="+button, says).Omits("Nothing")
	}
}

func TestAMessageThatIsShownAgainIsQuoted(t *testing.T) {
	agent := rig.Open(t, `<p id="wrong">Wrong password</p><div id="box"><p role="status">Saved</p></div><p id="de" class="error">Zu kurz</p>
		<div id="part"><h2>Builds</h2><p role="status">2 builds</p><p>One failed</p></div><p id="total">Total 5</p>
		<button onclick="wrong.textContent = ''; setTimeout(() => wrong.textContent = 'Wrong password', 20)">Sign in</button>
		<button onclick="box.innerHTML = box.innerHTML">Store</button>
		<button onclick="de.hidden = true; setTimeout(() => de.hidden = false, 20)">Senden</button>
		<button onclick="part.innerHTML = part.innerHTML; total.replaceChildren('Total 5'); box.firstChild.className = 'calm'">Redraw</button>
		<button onclick="box.insertAdjacentHTML('beforeend', box.innerHTML)">Stack</button>`)
	for button, message := range map[string]string{"Sign in": "Wrong password", "Store": "Saved", "Senden": "Zu kurz"} {
		agent.Click("text="+button, `Shown again: "`+message+`"`).Omits("snapshot is the same")
	}
	agent.Click("text=Redraw").Omits("Shown")
	agent.Click("text=Stack", `+ status "Saved"`).Omits("Shown")
}

func TestTypingSaysWhatBecameOfTheText(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Hidden, rig.Advanced}, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<input id="tags" oninput="if (this.value.endsWith(',')) { this.after(this.value); this.value = '' }">
			<input id="phone" value="555-1234" oninput="this.value = this.value.replace(/^(\d{3})(\d)/, '$1-$2')">
			<input id="key" type="password" oninput="chat.focus()"><input id="chat">
			<form onsubmit="hit(amount.value); return false"><input id="amount" maxlength="3"></form>`)
		agent.Type("#tags", "red,blue,", "may have used the text", "red,")
		agent.Type("#phone", "5551234", "only in its formatting")
		agent.Fails("browser_type", args{"target": "#key", "text": "hunter2"}, "PARTLY_DONE", "the last 6 characters went nowhere")
		agent.Page.Has("chat.value", "")
		agent.Fails("browser_type", args{"target": "#amount", "text": "12345", "submit": true}, "PARTLY_DONE", `holds "123"`, "Enter was not pressed")
		agent.Site.WasHit()
		agent.Press("Enter")
		agent.Site.WasHit("123")
	})
}

func TestAFormThatADialogInterrupts(t *testing.T) {
	agent := rig.Open(t, `<select onchange="confirm('Sure?')"><option>A<option>B</select><input>`, "--debugger=always")
	agent.Fails("browser_fill_form", args{"fields": []args{{"target": "select", "value": "B"}, {"target": "input", "value": "x"}}},
		"PARTLY_DONE", "unknown; could not be read back", `"input": failed; was not tried`, `"Sure?" is open`)
}

func TestSecretsThatOnlyALabelOrAnAddressHolds(t *testing.T) {
	agent := rig.Open(t, `<meta name="csrf-token" content="s3cret-a"><label>One-time code <input value="s3cret-b"></label>
		<span id="l">CVV</span><input aria-labelledby="l" value="s3cret-c"><a href="/r?page=2&amp;access_token=s3cret-d">Link</a>
		<iframe srcdoc="<input type=password value=s3cret-e>"></iframe>`)
	agent.OK("browser_snapshot", nil).Omits("s3cret")
	agent.OK("browser_find", args{"role": "link"}, "page=2").Omits("s3cret")
	for _, format := range []string{"markdown", "html"} {
		agent.OK("browser_read", args{"format": format, "target": "html"}, "page=2").Omits("s3cret")
	}
}

func TestWaitingForTextThatCannotBeSeen(t *testing.T) {
	agent := rig.Open(t, `<p>Unsaved item 10</p><p style="height: 0; overflow: hidden">Folded</p><p style="opacity: 0">Faded</p><details>Closed</details>`)
	for _, text := range []string{"Saved", "item 1", "Folded", "Faded", "Closed"} {
		agent.Fails("browser_wait_for", args{"text": text, "timeoutMs": 1}, "TIMEOUT")
	}
	agent.OK("browser_wait_for", args{"text": "item 10"})
}

func TestFieldsThatShadowTheirFormsMembers(t *testing.T) {
	var fields strings.Builder
	for name := range strings.FieldsSeq("children matches parentNode id name title action method target elements length style hidden submit labels role") {
		fields.WriteString(`<input name="` + name + `">`)
	}
	agent := rig.Open(t, `<form style="cursor: pointer" onsubmit="hit('sent'); return false">`+fields.String()+`<button>Book</button></form>
		<form style="height: 0; overflow: hidden">`+fields.String()+`</form>`)
	agent.OK("browser_type", args{"target": agent.OK("browser_snapshot", nil).Ref(`textbox "children"`), "text": "2", "submit": true})
	agent.Click("text=Book")
	agent.OK("browser_read", nil, "Book")
	agent.Site.WasHit("sent", "sent")
}

func TestARouterOnTheNavigationAPIIsNotLeaving(t *testing.T) {
	agent := rig.Open(t, `<a href="/route">Route</a><script>
		addEventListener("beforeunload", (event) => { hit("unloading"); event.preventDefault() });
		navigation.addEventListener("navigate", (event) => event.intercept({handler: async () => document.body.append("Routed")}));
	</script>`)
	agent.Click("a", "Routed").Omits("beforeunload")
	agent.Site.WasHit()
}

func TestAnOpenDialogIsScrolledAndNamed(t *testing.T) {
	agent := rig.Open(t, `<main style="height: 5000px">Behind</main><dialog id="terms"
		aria-label="Terms"><p style="height: 3000px; width: 300px">Long</p></dialog><script>terms.showModal()</script>`)
	agent.OK("browser_scroll", args{"direction": "bottom"}, "dialog#terms")
	agent.Page.Has("[scrollY, terms.scrollTop > 1000]", []any{0, true})
	agent.OK("browser_read", nil, `Open over the page: dialog "Terms"`)
}

func TestWhatThePersonDoesDuringAWaitIsTheirs(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Site.Serve("/new", "New")
	// The rig knows a page by how its address begins, and "/" would be the new tab's too.
	agent.Site.Serve("/start", `<a href="/new" target="_blank" autofocus>Open</a>`)
	page := person.Opens(t, agent.Site.URL("/start"))
	agent.OK("browser_tabs", args{"action": "select", "tab": rig.HandleOf(agent, agent.Site.URL("/start"))})
	waiting := rig.Later(agent, "browser_wait_for", args{"text": "Finished", "timeoutMs": 60_000})
	rig.BadgeBecomes(t, person, "1")
	page.Until(`document.hasFocus() && document.activeElement.localName === "a" && !setTimeout.toString().includes("setTimeout")`)
	person.Xdotool(t, "key", "Return")
	person.PageAt(t, agent.Site.URL("/new")).Until("document.hasFocus()")
	page.Eval(`document.querySelector("a").text = "Finished"`)
	waiting().Omits("New tab")
	agent.OK("browser_tabs", args{"action": "list"}, agent.Site.URL("/new")+" [in front]")
}
