package setup

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"offstage/e2e/rig"
)

// capped runs the binary with 400 MB for its data, so that a file read whole ends it.
func capped(t *testing.T, home string, words ...string) string {
	t.Helper()
	cmd := exec.Command("/bin/sh", append([]string{"-c", `ulimit -d 400000; exec "$@"`, "sh", rig.Binary}, words...)...)
	cmd.Env, cmd.Dir = rig.Command(home).Env, filepath.Join(home, "project")
	printed, _ := cmd.CombinedOutput()
	if status := cmd.ProcessState.ExitCode(); status != 1 || len(printed) > 10_000 {
		t.Fatalf("offstage %.200q ended with %d, and printed %d bytes:\n%.2000s", words, status, len(printed), printed)
	}
	return string(printed)
}

func writeGibibyte(t *testing.T, path string) {
	rig.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	rig.Must(t, os.WriteFile(path, []byte("{"), 0o600))
	rig.Must(t, os.Truncate(path, 1<<30))
}

// pngOfSize has the header of a picture of that size.
func pngOfSize(t *testing.T, side uint32) []byte {
	var encoded bytes.Buffer
	rig.Must(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 1, 1))))
	data := encoded.Bytes()
	binary.BigEndian.PutUint32(data[16:], side)
	binary.BigEndian.PutUint32(data[20:], side)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

// traceOfOneEvent unpacks to 1 GiB. A gzip file may be many, one after another.
func traceOfOneEvent(t *testing.T) []byte {
	packed := func(text []byte) []byte {
		var out bytes.Buffer
		writer := gzip.NewWriter(&out)
		_, _ = writer.Write(text)
		rig.Must(t, writer.Close())
		return out.Bytes()
	}
	return append(packed([]byte(`[{"name":"`)), bytes.Repeat(packed(bytes.Repeat([]byte("a"), 1<<20)), 1024)...)
}

func TestAFilePastItsLimitIsRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	project := filepath.Join(home, "project")
	writeGibibyte(t, filepath.Join(project, "huge.json"))
	rig.WriteFile(t, project, "trace.json.gz", traceOfOneEvent(t))
	browser := "--browser-path=" + rig.LoopbackBrowser(t)
	rig.WantText(t, capped(t, home, "tools", "--config=huge.json"), "huge.json", "over 1 MiB")
	rig.WantText(t, capped(t, home, "tools", "--config=/dev/zero"), "over 1 MiB")
	rig.WantText(t, capped(t, home, "tools", "--storage-state=huge.json"), "32 MiB")
	rig.WantText(t, capped(t, home, "run", "huge.json"), "huge.json", "MiB")
	rig.WantText(t, capped(t, home, "script", "huge.json"), "over 256 KiB")
	rig.WantText(t, capped(t, home, "call", "browser_perf_trace", "action=analyze", "filePath=trace.json.gz", browser), "over 32 MiB")
	rig.WantText(t, capped(t, home, "call", string(bytes.Repeat([]byte("a"), 100_000))), "bytes left out")

	for _, name := range []string{"installed.json", "pairing.json"} {
		writeGibibyte(t, filepath.Join(home, "offstage", name))
		rig.WantText(t, capped(t, home, "doctor"), name, "over 1 MiB")
		rig.Must(t, os.Remove(filepath.Join(home, "offstage", name)))
	}
}

func TestAPictureOrAReportPastItsLimitIsRefused(t *testing.T) {
	agent := rig.Open(t, "Page")
	rig.WriteFile(t, agent.Dir, "vast.png", pngOfSize(t, 10_900))
	writeGibibyte(t, filepath.Join(agent.Dir, "huge.json"))
	writeGibibyte(t, filepath.Join(agent.Dir, "huge.png"))
	agent.OK("browser_compare", rig.Args{"a": "vast.png"}, "BLOCKED", "10900×10900", "50 megapixels")
	agent.OK("browser_compare", rig.Args{"a": "huge.png"}, "BLOCKED", "over 200 MiB")
	agent.Fails("audit_accessibility", rig.Args{"baseline": "huge.json"}, "LIMIT_EXCEEDED", "over 64 MiB")
	if peak := rig.PeakMegabytes(t, agent.Process.Process.Pid); peak > 400 {
		t.Errorf("the server took %.0f MB", peak)
	}
}
