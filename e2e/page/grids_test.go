package page

import (
	"testing"

	"offstage/e2e/rig"
)

func TestAGridIsReadSortedAndEdited(t *testing.T) {
	agent := rig.Begin(t, "--debugger=never")
	agent.VisitApp("aggrid").Says("Only some lines of grid", `generic "filter"`)
	agent.OK("browser_read", nil, "| Part | Price | Maker |\n| --- | --- | --- |\n| Part 1 | 1000 | Maker 0 |\n| Part 2 | 997 | Maker 1 |")

	agent.Click("role=columnheader >> text=Price", "[sort=ascending]", "Part 200")
	agent.Page.Has("grid.getDisplayedRowAtIndex(0).data.part", "Part 200")
	agent.OK("browser_read", nil, "| --- |\n| Part 200 | 403 | Maker 3 |\n| Part 199 | 406 | Maker 2 |")

	editor := agent.OK("browser_click", args{"target": `[role=row]:has-text("Part 199") >> text=406`, "clickCount": 2}).Match(`spinbutton .*?\[ref=(\w+)\]`)
	agent.OK("browser_type", args{"target": editor, "text": "405", "submit": true}, `"405"`)
	agent.Page.Has("rows[198].price", 405)

	agent.Page.Eval(`grid.updateGridOptions({rowData: [{name: "Kim", age: 31, ok: true}, {name: "Bo", age: 32, ok: false}],
		columnDefs: [{headerName: "Person", children: [{field: "name"}, {field: "age"}]}, {field: "ok"}]})`)
	agent.Page.Until(`document.querySelector("[role=gridcell] :checked") && !document.body.textContent.includes("Part")`)
	agent.OK("browser_snapshot", nil).Match(`(?s)(Name.*Age.*Ok.*Kim)`)
	agent.OK("browser_read", nil, "| Name | Age | Ok |\n| Kim | 31 | ☑ |\n| Bo | 32 | ☐ |")
}

func TestEachCellStandsInItsColumn(t *testing.T) {
	agent := rig.Open(t, `<table><tr><th>City<th>Year<th>Count<tr><td rowspan="9">Ghent<td>2020<td rowspan="2">1<tr hidden><td>0<tr><td>2021
		<tbody><tr><td colspan="2">Total<td>2<tr><td colspan="3">Note</table>
		<table><tr><td>Expired <select><option>Guest<option selected>Admin</select><td><input value="4"><td><input type="password" value="s3cret"></table>`)
	rows := []string{"Ghent | 2020 | 1", "Ghent | 2021 | 1"}
	agent.OK("browser_snapshot", nil, rows...).Says(`row "Total |  | 2"`, `row "Note"`)
	agent.OK("browser_read", nil, rows...).Says("| Total |  | 2 |", "| Expired Admin | 4 |").Omits("Guest", "s3cret")
	agent.OK("browser_read", args{"format": "text"}, rows...)
}

func TestRowsComeInDrawnOrderAndPinnedColumnsJoinThem(t *testing.T) {
	agent := rig.Open(t, `<style>[role=grid] { display: flex } [role=rowgroup] { position: relative; width: 90px; height: 70px }
		[role=row] { position: absolute }</style>
		<button onclick="for (const row of document.querySelectorAll('.body')) place(row, 5 - row.ariaRowIndex)">Reverse</button>
		<div role="grid">
		<div role="rowgroup"><div role="row" aria-rowindex="1"><b role="columnheader">Fruit</b></div>
			<div role="row" aria-rowindex="3" class="body"><b role="gridcell">Pear</b></div>
			<div role="row" aria-rowindex="2" class="body"><b role="gridcell">Fig</b></div></div>
		<div role="rowgroup"><div role="row" aria-rowindex="1"><b role="columnheader">Kilos</b></div>
			<div role="row" aria-rowindex="3" class="body"><b role="gridcell">8</b></div>
			<div role="row" aria-rowindex="2" class="body"><b role="gridcell">5</b></div></div>
		</div><script>
		function place(row, index) { row.ariaRowIndex = index; row.style.translate = "0 " + 20 * index + "px" }
		for (const row of document.querySelectorAll("[role=row]")) place(row, row.ariaRowIndex)</script>`)
	agent.OK("browser_snapshot", nil).Match(`(row "Fruit \| Kilos".*\n.*row "Fig \| 5".*\n.*row "Pear \| 8")`)
	agent.OK("browser_read", nil, "| Fruit | Kilos |\n| --- | --- |\n| Fig | 5 |\n| Pear | 8 |")
	agent.Click("text=Reverse").Match(`~ row "(Pear \| 8|Fig \| 5)" .*\(moved after row`)
	agent.OK("browser_read", args{"format": "text"}, "Pear | 8\nFig | 5")
}

func TestWhatOnlyAStyleSheetPlacesOrNumbersIsRead(t *testing.T) {
	agent := rig.Open(t, `<style>.rows { position: relative; height: 90px } .rows p { position: absolute; margin: 0; width: 90px }
		.a { top: 60px } .b { top: 0 } .c { top: 30px } ul { list-style-type: "Tip: " }</style>
		<div class="rows"><p class="a">Third</p><p class="b">First</p><p class="c">Second</p></div><ul><li>Stir</ul>`)
	agent.OK("browser_snapshot", nil, "Tip: Stir").Match(`(?s)(First.*Second.*Third)`)
	agent.OK("browser_read", nil, "Tip: Stir").Match(`(?s)(First.*Second.*Third)`)
}

func TestEveryFormatGivesRowsInDrawnOrder(t *testing.T) {
	agent := rig.Begin(t)
	for _, page := range []string{
		`<table style="display: grid"><thead><tr><th>N</thead><tbody style="display: grid; position: relative; height: 60px">
			<tr style="position: absolute; transform: translateY(30px)"><td>second<tr style="position: absolute; transform: translateY(0)"><td>first</table>`,
		`<table><thead><tr><th>N</thead><tbody style="display: flex; flex-direction: column-reverse"><tr><td>second<tr><td>first</table>`,
		`<div role="treegrid"><div role="row"><b role="columnheader">N</b></div><div role="rowgroup" style="display: flex; flex-direction: column-reverse">
			<div role="row"><i role="gridcell">second</i></div><div role="row"><i role="gridcell">first</i></div></div></div>`,
	} {
		agent.Visit(page)
		agent.OK("browser_snapshot", nil).Match(`(?s)("first".*"second")`)
		agent.OK("browser_read", nil, "| first |\n| second |")
		agent.OK("browser_read", args{"format": "table"}, "| first |\n| second |")
	}
}
