package files

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const writerVariable = "OFFSTAGE_TEST_WRITES_IN"

// TestMain lets a test start a process that begins a file, and waits to be killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(writerVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	SweepDrafts(filepath.Join(dir, "notes"))
	pending, err := New(dir, ".offstage", func() []string { return nil }).Create("shots/a.png", Artifact)
	fmt.Println(err)
	_, _ = os.Stdin.Read(make([]byte, 1))
	pending.Abort()
}

func TestAKilledProcessLeavesNoDraftForGood(t *testing.T) {
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes")
	defer notesFolder.Store(nil)
	writer := exec.Command(os.Args[0])
	writer.Env = append(os.Environ(), writerVariable+"="+dir)
	_, _ = writer.StdinPipe()
	out, _ := writer.StdoutPipe()
	if err := writer.Start(); err != nil {
		t.Fatal(err)
	}
	said, _ := bufio.NewReader(out).ReadString('\n')
	count := func(folder string) int {
		entries, _ := os.ReadDir(folder)
		return len(entries)
	}
	if SweepDrafts(notes); count(filepath.Join(dir, "shots")) != 1 {
		t.Errorf("the draft of a process that runs is not there. It said %s", said)
	}
	_, _ = writer.Process.Kill(), writer.Wait()
	if SweepDrafts(notes); count(filepath.Join(dir, "shots"))+count(notes) != 0 {
		t.Error("the draft or its note is left")
	}
}

func TestWindowsOwnFoldersAreNoProject(t *testing.T) {
	for dir, want := range map[string]bool{`C:\WINDOWS\system32`: true, `C:\Windows`: true, `C:\WindowsApp`: false, `D:\work`: false} {
		if isInWindows(dir, `C:\Windows`) != want || isInWindows(dir, "") {
			t.Errorf("%s is not %v", dir, want)
		}
	}
}
