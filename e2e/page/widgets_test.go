package page

import (
	"testing"

	"offstage/e2e/rig"
)

func TestACheckboxInAntDesignsTableHasOneLineAndSelectsItsRow(t *testing.T) {
	agent := rig.Begin(t)
	agent.VisitApp("orders")
	page := agent.OK("browser_snapshot", nil).Omits("generic")
	agent.Click(page.Match(`checkbox "Select row" \[ref=(\w+)\]\n *- link "Order 2"`), "[checked]")
	agent.Page.Has(`[...document.querySelectorAll(".ant-table-row-selected a")].map((link) => link.textContent)`, []any{"Order 2"})
	agent.NeverAttached()
}

func TestAntDesign(t *testing.T) {
	agent := rig.Begin(t)
	page := agent.VisitApp("antd")
	agent.Click(page.Ref(`combobox "Town"`))
	agent.OK("browser_scroll", args{"target": `[title="Town 3"]`, "dy": 32 * 100}, "Town 102")
	agent.Click(`[title="Town 102"]`)
	agent.Type(page.Ref(`textbox "Character 1 of 6"`), "482913").Omits("differs")
	agent.Type(page.Ref(`spinbutton "Amount"`), "-12.5")
	agent.OK("browser_type", args{"target": page.Ref(`textbox "Day"`), "text": "2026-12-31", "submit": true})
	agent.Click(".ant-slider")
	agent.Click(page.Ref(`button "Copy"`), `Copied to your own clipboard: "INV-2041"`)
	writeAlbum(t, agent)
	agent.OK("browser_upload_file", args{"target": "text=Drop a folder", "paths": []string{"album"}})
	agent.Page.Has("state", args{
		"town": 102, "code": "482913", "amount": -12.5, "day": "2026-12-31", "level": 50, "files": []string{"album/a.txt", "album/sub/b.txt"},
	})
	agent.NeverAttached()
}

func TestADatePickerASliderAndASortableList(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Hidden, rig.Advanced}, func(_ *testing.T, agent *rig.Agent) {
		page := agent.VisitApp("widgets")
		agent.Type(page.Ref(`spinbutton "Month"`), "12").Omits("differs", "could not")
		agent.Page.Has("state.deadline", "2024-12-05")
		agent.OK("browser_fill_form", args{"fields": []args{{"target": page.Ref(`group "Deadline"`), "value": "01/31/2027"}}}, ": done")
		agent.Page.Has("state.deadline", "2027-01-31")

		agent.Click("#track")
		agent.Page.Has("state.level", 50)
		agent.OK("browser_drag", args{"from": page.Ref(`slider "Level"`), "to": "600,400"})
		agent.Page.Has("state.level", 100)

		agent.OK("browser_drag", args{"from": "text=Card a", "to": "text=Card c"})
		agent.Page.Has("state.cards.join('')", "bcad")
		agent.NeverAttached()
	})
}
