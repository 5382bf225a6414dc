package page

import (
	"fmt"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

var bothKindsOfInput = []rig.Mode{rig.Hidden, rig.Advanced}

// Each of these editors is built on one pattern, and on no library.
func TestEditorsThatAreKnownOnlyByTheirPattern(t *testing.T) {
	const lines = "first\n    second\n\nlast"
	rig.InModes(t, bothKindsOfInput, func(_ *testing.T, agent *rig.Agent) {
		page := agent.Visit(`<section style="position: relative"><div id="context" role="textbox" aria-label="Context" tabindex="0"
			style="position: absolute; width: 0; height: 1em; overflow: hidden"></div><pre id="drawn" aria-hidden="true">was here</pre></section>
			<div id="ranges" contenteditable>was here</div>
			<div id="caught" contenteditable style="white-space: pre-wrap">was here</div>
			<div id="catcher" contenteditable aria-hidden="true" style="position: fixed; right: 200vw; white-space: pre"></div>
			<section><textarea id="mirror" aria-label="Mirror"
				style="width: 1px; padding: 0; border: 0">was</textarea><pre aria-hidden="true">was here</pre></section>
			<script>
				window.models = { caught: "was here", mirror: "was here" };
				context.editContext = new EditContext({ text: "was here" });
				context.editContext.ontextupdate = ({ target }) => drawn.textContent = models.context = target.text;

				ranges.onbeforeinput = (event) => {
					event.preventDefault();
					const [{ startContainer, startOffset, endOffset }] = event.getTargetRanges();
					startContainer.replaceData(startOffset, endOffset - startOffset, event.data ?? "");
					models.ranges = ranges.textContent;
				};

				caught.onpaste = () => {
					catcher.focus();
					setTimeout(() => { caught.textContent = models.caught += catcher.innerText; caught.focus() });
				};

				let isAllSelected = false;
				mirror.onkeydown = (event) => { if (event.ctrlKey) { event.preventDefault(); isAllSelected = event.key === "a" } };
				mirror.onbeforeinput = (event) => { event.preventDefault(); models.mirror = "typed, and so indented" };
				mirror.onpaste = (event) => {
					event.preventDefault();
					models.mirror = (isAllSelected ? "" : models.mirror) + event.clipboardData.getData("text/plain");
					mirror.nextSibling.textContent = models.mirror;
				};
			</script>`)
		exactly := func(typing args) { agent.OK("browser_type", typing).Omits("differs", "could not") }
		exactly(args{"target": page.Ref(`textbox "Context"`), "text": lines})
		exactly(args{"target": "#drawn", "text": "2nd", "select": "second"})
		exactly(args{"target": "#ranges", "text": "is", "select": "was"})
		agent.Press("End", "Backspace")
		exactly(args{"target": "#caught", "text": " and\n  more", "append": true})
		exactly(args{"target": page.Ref(`textbox "Mirror"`), "text": lines})
		agent.Page.Has("models", args{"context": "first\n    2nd\n\nlast", "ranges": "is her", "caught": "was here and\n  more", "mirror": lines})
		agent.NeverAttached()
	})
}

func TestAFieldThatPassesItsKeysOn(t *testing.T) {
	rig.InModes(t, bothKindsOfInput, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<textarea id="keys"></textarea><pre id="screen" aria-hidden="true"></pre><script>
			window.received = "";
			keys.onkeydown = (event) => {
				if (event.key === " ") return received += " ";
				event.preventDefault();
				received += event.key === "Enter" ? "\n" : event.key;
				keys.value = "";
				requestAnimationFrame(() => document.querySelector("pre").textContent = received.replaceAll("\n", " OK\n"));
			};
		</script>`)
		agent.Type("#keys", "git", "passed the keys on")
		agent.OK("browser_type", args{"target": "#keys", "text": "k it", "submit": true}, "gitk it OK")
		agent.Type("#keys", "cd\nls")
		agent.Page.Has("received", "gitk it\ncd\nls")
	})
}

func TestAChangeElsewhereIsNoSignThatTextArrived(t *testing.T) {
	agent := rig.Open(t, `<body onfocusin="badge.append('Editing ')" oninput="event.target.id === 'price' && (price.value = price.value.replace(/\D/, ''))">
		<div id="broken" contenteditable onbeforeinput="return false">Old</div><input id="digits" onkeydown="return /\d/.test(event.key)">
		<input id="price"><textarea id="flat" oninput="this.value = this.value.replace(/\s+/g, ' ')"></textarea><p id="badge"></p>
		<script>addEventListener("focusin", () => badge.append("Editing "));
			broken.addEventListener("beforeinput", (event) => event.preventDefault())</script>`)
	agent.Fails("browser_type", args{"target": "#broken", "text": "New"}, "NOT_ACTIONABLE", `it holds "Old"`)
	agent.Fails("browser_type", args{"target": "#digits", "text": "abc"}, "OUTCOME_UNKNOWN", "may have used or refused")
	for target, texts := range map[string][]string{"#price": {"-5", "1.234"}, "#flat": {"a\nb", "    b"}} {
		for _, text := range texts {
			agent.Type(target, text, "differs from what was given.")
		}
	}
}

func TestTheCaretLandsWhereThePointerDoes(t *testing.T) {
	agent := rig.Open(t, `<div id="doc" contenteditable><p>Dear <span>reader</span> mine</p><p>We ship soon, and we ship well.</p>
		<table><tr><td id="left" width="90">L<td id="right" width="90">R</table></div><input id="name" value="old name">`)
	agent.Click("#right")
	agent.Press("!")
	agent.Type("#left", "Left")
	agent.OK("browser_click", args{"target": "text=reader", "clickCount": 2}, `"reader"`).Omits("Nothing changed")
	agent.OK("browser_type", args{"text": "friend"}).Omits("differs")
	agent.Fails("browser_type", args{"target": "#doc", "select": "ship", "text": "sail"}, "AMBIGUOUS", "2 times")
	agent.OK("browser_type", args{"target": ":focus", "select": "ship well", "text": "pack well"}).Omits("differs")
	agent.Page.Has(`doc.innerText.replace(/\s+/g, " ")`, "Dear friend mine We ship soon, and we pack well. Left R!")

	agent.OK("browser_click", args{"target": "#name", "clickCount": 3})
	agent.Press("N")
	agent.Page.Has("document.querySelector('#name').value", "N")
	agent.Press("Control+z")
	agent.Page.Has("document.querySelector('#name').value", "old name")
	agent.OK("browser_click", args{"x": 600, "y": 600})
	agent.Fails("browser_type", args{"text": "lost"}, "NOT_ACTIONABLE", "takes no text")
	agent.NeverAttached()
}

func TestACodeIsSpreadOverItsBoxes(t *testing.T) {
	rig.InModes(t, bothKindsOfInput, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<p id="now"></p><p id="late"></p><p id="stuck"></p><script>
			const next = (event) => event.target.closest("span").nextSibling?.firstChild.focus();
			for (const row of [now, late, stuck]) row.innerHTML = ('<span><input size="1"' + (row === now ? "" : ' maxlength="1"') + "></span>").repeat(5);
			now.oninput = next;
			late.oninput = (event) => setTimeout(next, 30, event);
			const code = (row) => [...row.querySelectorAll("input")].map((box) => box.value).join();
		</script>`)
		for _, text := range []string{"71349", "20586"} {
			agent.Type("#now :first-child > input", text).Omits("differs")
			agent.Type("#late", text).Omits("differs")
			agent.Page.Has("[code(now), code(late)]", []string{strings.Join(strings.Split(text, ""), ","), strings.Join(strings.Split(text, ""), ",")})
		}
		agent.Type("#stuck", "71349", "differs")
	})
}

func TestSubmitWaitsForWhatTheTypingStarted(t *testing.T) {
	rig.InModes(t, bothKindsOfInput, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<form onsubmit="hit(best.textContent); return false"><input id="city"
			oninput="clearTimeout(window.wait); wait = setTimeout(() => fetch('/').then(() => best.textContent = this.value + ' Central'), 120)">
			</form><p id="best">Stale</p>
			<form onsubmit="hit(user.value + pin.value); return false"><input id="user"><input id="pin" onblur="hit('left')"><button>Go</button></form>`)
		agent.OK("browser_type", args{"target": "#city", "text": "Oslo", "submit": true})
		agent.OK("browser_fill_form", args{"fields": []args{{"target": "#user", "value": "kim"}, {"target": "#pin", "value": "1"}}})
		agent.Press("2", "Enter")
		agent.Site.WasHit("Oslo Central", "left", "kim12")
	})
}

func TestOptionsWithOneLabel(t *testing.T) {
	agent := rig.Open(t, `<select id="town" aria-label="Town"><option value="top">Paris<optgroup label="Texas"><option value="tx">Dover<option value="top">Paris
		</optgroup><optgroup label="Kent"><option value="ke">Dover</optgroup></select>`)
	agent.OK("browser_snapshot", nil, "Kent", "Texas")
	choose := func(value string) args { return args{"fields": []args{{"target": "#town", "value": value}}} }
	refusal := agent.Fails("browser_fill_form", choose("Dover"), "AMBIGUOUS", `value "tx"`, `in "Texas"`)
	agent.Page.Has("town.value", "top")
	agent.Click(refusal.Match(`value "ke" \[ref=(\w+)\] in "Kent"`))
	agent.Page.Has("town.value", "ke")
	agent.OK("browser_fill_form", choose("Paris"))
	agent.Page.Has("town.value", "top")
}

func TestManyLinesGoIntoATextarea(t *testing.T) {
	agent := rig.Open(t, `<textarea id="area" oninput="window.seen = this.value" onchange="hit('change')">kept </textarea>
		<textarea id="short" maxlength="50"></textarea>`)
	var text strings.Builder
	for line := range 5000 {
		fmt.Fprintf(&text, "\tline %d 🎭\n", line)
	}
	agent.OK("browser_type", args{"target": "#area", "text": text.String() + "🎭", "append": true}).Omits("differs")
	agent.Page.Has("seen", "kept "+text.String()+"🎭")
	agent.Type("#short", strings.Repeat("x\n", 40), "differs")
	agent.Page.Has("short.value.length", 50)
	agent.Site.WasHit("change")
}

func TestNoReplyInvitesARepeatOnceInputHasGoneOut(t *testing.T) {
	agent := rig.Begin(t)
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.Visit(`<button onclick="hit('paid'); location = 'till:receipt'">Pay</button>`)
	answer := agent.Call("browser_click", args{"target": "button"}).Omits("again", "Nothing changed")
	if answer.IsError {
		answer.Says("OUTCOME_UNKNOWN")
	}
	agent.Site.WasHit("paid")
}
