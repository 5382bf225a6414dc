package page

import (
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

const staff = `<table>
	<tr><td>Kim's desk<td><button onclick="hit('kim')">Edit</button>
	<tr class="away"><td>Lee (on leave), 2.floor<td><button onclick="hit('lee')">Edit</button></table>`

func TestATargetInsideAnother(t *testing.T) {
	agent := rig.Open(t, staff+`<iframe srcdoc="<button onclick=&quot;parent.hit('framed')&quot;>Edit</button>"></iframe>
		<a href="#" onclick="hit('crumb')">Home >> Shoes</a><x-card></x-card><script>
		document.querySelector("x-card").attachShadow({mode: "closed"}).innerHTML = '<p><button onclick="hit(\'shadow\')">Edit</button></p>'</script>`)
	row := agent.OK("browser_find", args{"text": "Lee"}).Ref(`row "Lee (on leave), 2.floor"`)
	for _, target := range []string{
		`tr:has-text("kim's") >> text=Edit`, `tr:has-text("(on leave), 2.floor") button`, `role=row[name="Kim"] >> role=button`, row + " >> button",
		`tr:has(> td:has-text('Lee')).away >> td >> button`, `tr:not(:has-text("Lee")) button`, "x-card >> p > button", "iframe >> text=Edit",
		"text=Home >> Shoes", `tr:has(+ tr:has-text("Lee")) >> role=button[name="edit"i]`,
		`role=row:has-text("lee") >> "Edit"`, `iframe >> "Edit" >> visible=true`,
	} {
		agent.Click(target)
	}
	agent.Site.WasHit("kim", "lee", "kim", "lee", "lee", "kim", "shadow", "framed", "crumb", "kim", "lee", "framed")
	for target, advice := range map[string]string{
		"tr:has-text(/kim/i)": "role=row[name=/kim/i]", "role=row:has-text(/kim/i) >> button": "no regex", "button >> nth=0": "refs",
		"button >> nth=-1": ":last-child", "text=Lee >> ..": ":has(>", "//button": "no XPath", "data-testid=save": `[data-testid="save"]`,
		`role=heading[name="Staff"][level=2]`: "only a name",
	} {
		agent.Fails("browser_click", args{"target": target}, "BAD_ARGS", advice)
	}
	agent.OK("browser_assert", args{"target": "tr >> table", "state": "hidden"})
	agent.Fails("browser_click", args{"target": "tr >> " + row}, "BAD_ARGS", "ref after >>")
	agent.Fails("browser_click", args{"target": "tr >> td["}, "BAD_ARGS", "not a valid selector")
	agent.Fails("browser_click", args{"target": `tr:has-text("")`}, "BAD_ARGS")
}

func TestPlaywrightsOtherPseudoClasses(t *testing.T) {
	agent := rig.Open(t, `<div><button hidden onclick="hit('hidden')">Save</button><p><b onclick="hit('all')">Save all</b></p>
		<button onclick="hit('save')">Save</button></div>`)
	for _, target := range []string{`:text("save ALL")`, `button:text-is("Save"):visible`, "div >> button:visible", "button >> visible=true"} {
		agent.Click(target)
	}
	agent.Site.WasHit("all", "save", "save", "save")
	agent.OK("browser_assert", args{"target": "button:not(:visible)", "state": "hidden"})
}

func TestATargetMayBeARegex(t *testing.T) {
	agent := rig.Begin(t, "--element-timeout-ms=300")
	agent.Visit(staff + `<button onclick="hit('buy')">Buy now</button><button onclick="hit('path')">/docs/</button>
		<button onclick="hit('docs')">docs</button><button onclick="hit('rule')">/^d/i</button>`)
	for _, target := range []string{
		`text=/^buy/i`, `role=button[name=/bu[xy]/i]`, `role=row[name=/^Lee/] >> text=/edit|change/gi`, "text=/docs/", "text=/^d/i", "text=/^docs$/",
	} {
		agent.Click(target)
	}
	agent.Site.WasHit("buy", "buy", "lee", "path", "rule", "docs")
	agent.Fails("browser_click", args{"target": "text=/Buy/"}, "NOT_FOUND", "sought as written", "add the flag i")
	agent.Fails("browser_click", args{"target": `text="/^buy/i"`}, "NOT_FOUND", "leave out any quotes")
}

func TestAnAmbiguousTargetSaysWhatTellsItsMatchesApart(t *testing.T) {
	agent := rig.Open(t, staff+`<section aria-label="Billing"><p>Card</p><button>Edit</button></section>
		<div><b>Blue mug</b> <span><button>Edit</button></span></div><div><h2>Tea</h2><button>Edit</button><h2>Milk</h2><button>Edit</button></div>
		<div><h3>Plate</h3><p><button>Buy</button> <button>Save</button></div><div><h3>Bowl</h3><p><button>Buy</button> <button>Save</button></div>
		<table><tr><td><input value="Max"><td><button>Buy</button><tr><td><input type="password" value="s3cret"><img alt="Zed"><td><button>Buy</button></table>
		<table><tr><th>Area<th>Read<th>Write<tr><th colspan="3">Shared<tr><td>Docs<td><input type="checkbox"><td><input type="checkbox"></table>
		<iframe title="Advert" srcdoc="<button>Buy</button>"></iframe>
		<fieldset><legend>Home</legend><label>City <input></label></fieldset><fieldset><legend>Work</legend><label>City <input></label></fieldset>`)
	agent.Fails("browser_click", args{"target": "text=Buy"}, "AMBIGUOUS",
		`in "Plate Buy Save"`, `in "Bowl Buy Save"`, `in row "Max Buy"`, `in row "Zed Buy"`, `in iframe "Advert"`).Omits("s3cret")
	agent.Fails("browser_click", args{"target": "text=City"}, "AMBIGUOUS", `in group "Home"`, `in group "Work"`)
	agent.Fails("browser_click", args{"target": "text=Edit"}, "AMBIGUOUS",
		`in row "Kim's desk Edit"`, `in row "Lee (on leave)`, `in region "Billing"`, `in "Blue mug Edit"`, `after "Tea"`, `after "Milk"`)
	agent.Fails("browser_click", args{"target": `tr:has-text("Docs") >> input`}, "AMBIGUOUS", `under "Read"`, `under "Write"`)
	agent.Site.WasHit()
}

func TestMatchesAreToldApartByPicturesValuesAndTheEndsOfLongTexts(t *testing.T) {
	long := strings.Repeat("The same long words. ", 15)
	agent := rig.Open(t, `<div><a href="#k"><img alt="Kettle"></a><button>Buy</button></div><div><a href="#t"><img alt="Toaster"></a><button>Buy</button></div>
		<div><input value="Milk"><button>Remove</button></div><div><input value="Eggs"><button>Remove</button></div>
		<ul><li>`+long+`Monday <button>Book</button><li>`+long+`Friday <button>Book</button></ul>
		<p>`+long+`</p><h3>Billing</h3><button>Change</button><p>`+long+`</p><h3>Shipping</h3><button>Change</button>
		<div><div><h4>Ann</h4></div><div>Active <button>Ban</button></div></div><div><div><h4>Bob</h4></div><div>Away <button>Ban</button></div></div>
		<nav><a href="/a">Pricing</a></nav><footer><a href="/b">Pricing</a></footer>`)
	agent.Fails("browser_click", args{"target": "text=Pricing"}, "AMBIGUOUS", "in navigation", "in contentinfo")
	for label, clues := range map[string][]string{
		"Buy": {"Kettle", "Toaster"}, "Remove": {"Milk", "Eggs"}, "Book": {"Monday", "Friday"}, "Change": {`after "Billing"`, `after "Shipping"`},
		"Ban": {`in "Ann Active Ban"`, `in "Bob Away Ban"`},
	} {
		agent.Fails("browser_click", args{"target": "text=" + label}, "AMBIGUOUS", clues...)
	}
}

func TestAPDFsViewerHoldsNoTargets(t *testing.T) {
	agent := rig.Begin(t)
	rig.ServeAs(agent.Site, "/empty.pdf", http.StatusOK, "%PDF-1.4", "Content-Type", "application/pdf")
	agent.Visit(`<iframe title="Bill" src="/empty.pdf"></iframe>`)
	rig.Eventually(t, "the viewer", func() bool { return strings.Contains(agent.OK("browser_snapshot", nil).Text, "PDF") })
	agent.OK("browser_hover", args{"target": "iframe"}, `iframe "Bill"`)
	agent.OK("browser_snapshot", args{"target": "body"}, `iframe "Bill"`)
}

func TestAPanelIsFoundThoughItsWrapperHasNoSize(t *testing.T) {
	agent := rig.Open(t, `<div role="region" aria-label="Publish"><div style="position: fixed; inset: 0 0 0 70%">
		<button onclick="hit('publish')">Go</button></div></div><div role="region" aria-label="Folded" style="height: 0; overflow: hidden"><p>No</div>`)
	agent.Click("role=region >> text=Go")
	agent.Site.WasHit("publish")
	agent.OK("browser_snapshot", args{"target": "role=region"}, `region "Publish"`)
}
