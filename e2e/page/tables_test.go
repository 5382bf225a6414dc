package page

import (
	"fmt"
	"testing"

	"offstage/e2e/rig"
)

// rowsOf gives the structured rows, as a script gets them.
func rowsOf(agent *rig.Agent, target string, says ...string) rig.Reply {
	return agent.OK("browser_script", args{"args": args{"target": target}, "code": `
		const { rows, footer, unread } = await browser.read({ format: "table", target: args.target || undefined });
		return { count: rows.length, rows: rows.length > 9 ? [rows[0], rows.at(-1)] : rows, footer, unread };`}, says...)
}

func TestATableIsReadAsRows(t *testing.T) {
	agent := rig.Open(t, `<table id="sales">
		<thead><tr><th rowspan="2">Region<th colspan="2">Sales<th rowspan="2"><tr><th>Q1<th>Q2
		<tbody><tr><th rowspan="2">North<td>1<td><a href="/q2">2</a><td><input type="checkbox" checked>
		<tr><td colspan="2">none<td><select><option>Open<option selected>Closed</select>
		<tr hidden><td>Hidden<td>0<td>0<td>
		<tr><td>South<td>-3<td>=HYPERLINK("x"), a|b<td><input type="password" value="dummy-pass">
		<tfoot><tr><td>Total<td>-2<td>2<td></table>
		<table id="bare"><tr><td>a<td><table><tr><td>inner</table></table>
		<div role="grid" aria-label="Parts" aria-rowcount="9">
			<div role="row"><b role="columnheader">Part</b> <b role="columnheader">Part</b></div>
			<div role="row"><i role="gridcell">Bolt</i> <i role="gridcell">M4</i></div></div>`)
	rowsOf(agent, "", `"rows":[{"Region":"North","Sales / Q1":"1","Sales / Q2":"2","Column 4":"true"},`+
		`{"Region":"North","Sales / Q1":"none","Sales / Q2":"none","Column 4":"Closed"},{"Region":"South"`, `"Column 4":"[redacted]"}]`,
		`"footer":[{"Region":"Total"`)
	rowsOf(agent, "#bare", `[{"Column 1":"a","Column 2":"inner"}]`)
	rowsOf(agent, "text=Bolt", `[{"Part":"Bolt","Part 2":"M4"}]`, "it says that it has 9 rows")
	agent.OK("browser_read", args{"format": "table"}, "| Region | Sales / Q1 |", `a\|b`, "3 rows of table", "Other tables", `grid "Parts"`)

	csv := agent.OK("browser_read", args{"format": "table", "filePath": "sales.csv"}).Match(`to (\S+\.csv)`)
	rig.WantText(t, rig.ReadFile(t, csv), "Region,Sales / Q1,Sales / Q2,Column 4\n", `South,-3,"'=HYPERLINK(""x""), a|b",[redacted]`)
	json := agent.OK("browser_read", args{"format": "table", "filePath": "sales.json"}).Match(`to (\S+\.json)`)
	rig.WantText(t, rig.ReadFile(t, json), `"Sales / Q2": "=HYPERLINK(\"x\"), a|b"`)
}

func TestACellStandsUnderItsHeading(t *testing.T) {
	const head = `<div role="row"><b role="columnheader">Name</b><b role="columnheader" class="age">Age</b></div>`
	const kim = `<div role="row"><i role="gridcell" class="age">31</i><i role="gridcell">Kim</i></div>`
	agent := rig.Open(t, `<style>[role=row] { display: flex; position: relative; height: 20px } [role=row] > * { flex: none; width: 80px }
		#placed [role=row] > * { position: absolute; left: 0 } #placed [role=row] > .age { left: 90px } #ordered .age { order: 1 }
		#laid { display: grid; grid: auto-flow dense / 80px 80px } #laid [role=row] { display: contents } #laid .age { grid-column: 2 }
		#pinned { width: 80px; overflow: auto } #pinned [role=row] { width: 160px } #pinned i:first-child { position: sticky; left: 1px }</style>
		<div role="grid" id="placed">`+head+kim+`</div><div role="grid" id="ordered" dir="rtl">`+head+kim+`</div>
		<div role="grid" id="laid">`+head+kim+`</div>
		<div role="grid" id="pinned">`+head+`<div role="row"><i role="gridcell">Kim</i><i role="gridcell">31</i></div></div>
		<table id="fields"><thead><tr><th><input type="checkbox"><th>Role<tr><td><td><select><option>All</select></thead>
			<tr><td><input type="checkbox" checked><td>Expired <select><option>Guest<option selected>Admin</select></table>
		<script>pinned.scrollLeft = 80</script>`)
	for _, grid := range []string{"#placed", "#ordered", "#laid", "#pinned"} {
		rowsOf(agent, grid, `"rows":[{"Name":"Kim","Age":"31"}]`)
	}
	rowsOf(agent, "#fields", `"rows":[{"Column 1":"true","Role":"Expired Admin"}]`)
}

func TestTheTablesOfComponentLibraries(t *testing.T) {
	agent := rig.Begin(t)
	agent.VisitApp("tables")
	const first = `{"Name":"Name 0","Age":"20"}`
	rowsOf(agent, "#fixed", `{"count":4,"rows":[`+first)
	rowsOf(agent, "#fixed thead", `{"count":4,"rows":[`+first)
	rowsOf(agent, "#virtual", `{"count":60,"rows":[`+first+`,{"Name":"Name 59","Age":"79"}]}`)
	rowsOf(agent, "#filtered", `"rows":[{"Column 1":"false","Name":"Name 0","Age":"20"}]`)

	const someColumns = "or some of its columns, are in the page"
	agent.OK("browser_snapshot", nil, someColumns)
	agent.OK("browser_read", args{"target": "#wide"}, someColumns)
	agent.OK("browser_read", args{"target": "#filtered"}).Omits(someColumns)
	rowsOf(agent, "#wide", `"C19":"c19"}]}`)
}

func TestRepeatedCardsAreReadAsRows(t *testing.T) {
	cards := ""
	for n, badge := range []string{"", `<span class="badge">Sale</span>`, ""} {
		cards += fmt.Sprintf(`<li class="card"><h3><a href="/p/%d">Lamp %[1]d</a></h3>%s<p class="mt-2 price">€%d9</p><dl><dt>Stock:<dd>%[1]d</dl>`,
			n, badge, n+1)
	}
	agent := rig.Open(t, `<nav><a href="/a"><b>A</b><i>a</i></a><a href="/b"><b>B</b><i>b</i></a><a href="/c"><b>C</b><i>c</i></a></nav><ul>`+cards+`</ul>`)
	rowsOf(agent, "", `[{"title":"Lamp 0","price":"€19","Stock":"0","badge":""},{"title":"Lamp 1","price":"€29","Stock":"1","badge":"Sale"},`)
	agent.Visit("<p>Only words")
	agent.Fails("browser_read", args{"format": "table"}, "NOT_FOUND", "no table, grid or run of similar items")
}

func TestAVirtualGridIsScrolledForEveryRow(t *testing.T) {
	agent := rig.Begin(t)
	agent.VisitApp("aggrid")
	rowsOf(agent, "", `{"count":200,"rows":[{"Part":"Part 1","Price":"1000","Maker":"Maker 0"},{"Part":"Part 200","Price":"403","Maker":"Maker 3"}]}`)
	agent.Page.Has("grid.getVerticalPixelRange().top", 0)
	agent.VisitApp("virtual")
	rowsOf(agent, "#app", `{"count":1000,"rows":[{"button":"Row 0"},{"button":"Row 999"}]}`)

	// This one fetches the rows of each view, and uses its elements again.
	agent.Site.Serve("/rows", "")
	agent.Visit(`<div id="view" style="height: 200px; overflow: auto"><table style="height: 2000px; display: block; position: relative"><tbody id="body">
		</table></div><script>
		(view.onscroll = async () => {
			await fetch("/rows");
			const first = Math.floor(view.scrollTop / 20);
			body.innerHTML = Array.from({ length: Math.min(12, 100 - first) }, (_, i) =>
				'<tr style="position: absolute; height: 20px; top: ' + (first + i) * 20 + 'px"><td>Same<td>' + ((first + i) >> 1)).join("");
		})();</script>`)
	rowsOf(agent, "", `{"count":100,"rows":[{"Column 1":"Same","Column 2":"0"},{"Column 1":"Same","Column 2":"49"}]}`)
	agent.NeverAttached()
}

func TestReadingKeepsTicksAndTheNamesOfIcons(t *testing.T) {
	agent := rig.Open(t, `<ul><li><input type="checkbox" checked>done<li><input type="checkbox">open</ul>
		<div contenteditable><ul><li><input type="checkbox" checked>written<li role="checkbox" aria-checked="false">planned</ul></div>
		<p><label><input type="radio" checked>Monthly</label>
		<table><tr><th>Bill<th>State<tr><td>May<td><svg role="img" aria-label="Paid" width="9" height="9"></svg>
		<tr><td>June<td><svg width="9" height="9"><title>Late</title></svg><tr><td>July<td><i title="Void"></i></table>`)
	for _, format := range []string{"markdown", "text"} {
		agent.OK("browser_read", args{"format": format}, "☑ done", "☐ open", "☑ written", "☐ planned", "☑ Monthly",
			"May | Paid", "June | Late", "July | Void")
	}
}

func TestRowsMarksAndNumbersAreReadAsTheyAreDrawn(t *testing.T) {
	const dot = `width="9" height="9" src="data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="`
	const plans = `<table id="plans"><thead><tr><th><th>Basic<th>Pro<tbody>
		<tr><th>SSO<td><i class="fa fa-xmark"></i><td><svg class="lucide lucide-check" aria-hidden="true" width="16" height="16"></svg>
		<tr><th>Seats<td>One <i class="fa fa-user"></i><td><i class="fa fa-lock" hidden></i>
		<tr><th>Used<td><div role="progressbar" aria-valuenow="70"></div><td><progress value="3" max="10"></progress>
		<tr><th>Heat<td>Mild <meter min="1" max="5" value="2"></meter><td><progress></progress>
		<tr><th>Done<td><progress value="0.4"></progress> 40%<td><button aria-label="Undo"><i class="fa fa-arrow-left"></i></button></table>`
	const lists = `<ol reversed><li>Bronze<li hidden>Tin<li>Silver<li>Gold</ol>
		<ol><li>One<li value="5">Five<ol start="0"><li>Zero</ol><li>Six</ol>
		<ol type="a" start="2"><li>Bee</ol><ol style="list-style-type: upper-roman" start="4"><li>Four</ol>
		<p>Hi <img alt="😀" ` + dot + `> there <img alt="🎉" data-src="/late.png"> all<p><img alt="👍" ` + dot + `>`
	agent := rig.Open(t, plans+lists+`<p>Spare <img alt="Unseen" style="visibility: hidden"></p>
		<table id="teams"><thead><tr><th>Name<th>Score<tbody><tr><th colspan="2">Team A<tr><td>Ann<td>1
			<tbody><tr><th colspan="2">Team B<tr><th>Name<th>Score<tr><th>Total<th>1</table>
		<table id="bare"><tr><th>Name<th>Score<tbody><tr><th colspan="2">Team A<tr><td>Ann<td>1<tr><th>Name<th>Score<tr><th>Total<th>1</table>
		<table id="headless"><tr><th>SSO<td><input type="checkbox" checked><tr><th>Chat<td>Soon <img alt="🎉" `+dot+`></table>`)
	const rows = "Basic | Pro |\n| --- | --- | --- |\n| SSO | xmark | check |\n| Seats | One |  |\n| Used | 70 of 100 | 3 of 10 |\n" +
		"| Heat | Mild 2 (1 to 5) |  |\n| Done | 40% | Undo |"
	numbers := []string{"3.  Bronze\n2.  Silver\n1.  Gold", "1.  One\n5.  Five\n    0.  Zero\n6.  Six", "b.  Bee", "IV.  Four"}
	agent.Site.Serve("/fetched", `<!doctype html><meta charset="utf-8">`+plans+lists)
	for _, url := range []string{"", agent.Site.URL("/fetched")} {
		agent.OK("browser_read", args{"url": url, "format": "table"}, rows)
		agent.OK("browser_read", args{"url": url}, rows, "😀", "there 🎉 all").Says(numbers...).Omits("Unseen")
		agent.OK("browser_read", args{"url": url, "format": "text"}, "SSO | xmark | check", "Hi 😀 there 🎉 all\n👍").Omits("Unseen")
	}
	const teamA = "| Name | Score |\n| --- | --- |\n| Team A | Team A |\n| Ann | 1 |\n"
	agent.OK("browser_read", args{"format": "table", "target": "#teams"}, teamA+"| Team B | Team B |\n| Total | 1 |")
	agent.OK("browser_read", args{"format": "table", "target": "#bare"}, teamA+"| Total | 1 |")
	rowsOf(agent, "#headless", `"rows":[{"Column 1":"SSO","Column 2":"true"},{"Column 1":"Chat","Column 2":"Soon 🎉"}]`)
}

func TestAFormulaKeepsItsNumbersApart(t *testing.T) {
	agent := rig.Open(t, `<p>Add <math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cups.
		<p><math><semantics><msup><mn>10</mn><mn id="power">3</mn></msup><annotation>source</annotation></semantics></math>
		<p><math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msqrt><mn>2</mn></msqrt></mfrac></math>
		<button onclick="power.textContent = 4">Raise</button>`)
	agent.OK("browser_read", nil, "Add 3 1/2 cups.", "10^3", "(a+1)/(√2)").Omits("source")
	agent.OK("browser_snapshot", nil, "3 1/2", "10^3")
	agent.Click("text=Raise", `+ "10^4"`)
}
