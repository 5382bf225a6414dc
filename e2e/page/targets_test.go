package page

import (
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
	} {
		agent.Click(target)
	}
	agent.Site.WasHit("kim", "lee", "kim", "lee", "lee", "kim", "shadow", "framed", "crumb", "kim")
	agent.OK("browser_assert", args{"target": "tr >> table", "state": "hidden"})
	agent.Fails("browser_click", args{"target": "tr >> " + row}, "BAD_ARGS", "ref after >>")
	agent.Fails("browser_click", args{"target": "tr >> td["}, "BAD_ARGS", "not a valid selector")
	agent.Fails("browser_click", args{"target": `tr:has-text("")`}, "BAD_ARGS")
}

func TestAnAmbiguousTargetSaysWhatTellsItsMatchesApart(t *testing.T) {
	agent := rig.Open(t, staff+`<section aria-label="Billing"><p>Card</p><button>Edit</button></section>
		<div><b>Blue mug</b> <span><button>Edit</button></span></div><div><h2>Tea</h2><button>Edit</button><h2>Milk</h2><button>Edit</button></div>
		<div><h3>Plate</h3><p><button>Buy</button> <button>Save</button></div><div><h3>Bowl</h3><p><button>Buy</button> <button>Save</button></div>
		<table><tr><td><input value="Max"><td><button>Buy</button><tr><td><input type="password" value="s3cret"><img alt="Zed"><td><button>Buy</button></table>
		<iframe title="Advert" srcdoc="<button>Buy</button>"></iframe>
		<fieldset><legend>Home</legend><label>City <input></label></fieldset><fieldset><legend>Work</legend><label>City <input></label></fieldset>`)
	agent.Fails("browser_click", args{"target": "text=Buy"}, "AMBIGUOUS",
		`in "Plate Buy Save"`, `in "Bowl Buy Save"`, `in row "Max Buy"`, `in row "Zed Buy"`, `in iframe "Advert"`).Omits("s3cret")
	agent.Fails("browser_click", args{"target": "text=City"}, "AMBIGUOUS", `in group "Home"`, `in group "Work"`)
	agent.Fails("browser_click", args{"target": "text=Edit"}, "AMBIGUOUS",
		`in row "Kim's desk Edit"`, `in row "Lee (on leave)`, `in region "Billing"`, `in "Blue mug Edit"`, `after "Tea"`, `after "Milk"`)
	agent.Site.WasHit()
}

func TestAPanelIsFoundThoughItsWrapperHasNoSize(t *testing.T) {
	agent := rig.Open(t, `<div role="region" aria-label="Publish"><div style="position: fixed; inset: 0 0 0 70%">
		<button onclick="hit('publish')">Go</button></div></div><div role="region" aria-label="Folded" style="height: 0; overflow: hidden"><p>No</div>`)
	agent.Click("role=region >> text=Go")
	agent.Site.WasHit("publish")
	agent.OK("browser_snapshot", args{"target": "role=region"}, `region "Publish"`)
}
