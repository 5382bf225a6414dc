package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"log"
	"maps"
	"path"
	"slices"
	"time"
)

const (
	binary       = "offstage"
	launcherPath = "bin/offstage.js"
)

// Every file has the same time, so that the same source gives the same checksums.
var modified = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

func modeOf(name string) fs.FileMode {
	if path.Base(name) == binary || name == launcherPath {
		return 0o755
	}
	return 0o644
}

func (c contents) zip(folder string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		header := &zip.FileHeader{Name: path.Join(folder, name), Method: zip.Deflate, Modified: modified}
		header.SetMode(modeOf(name))
		file, err := archive.CreateHeader(header)
		mustPack(err)
		_, err = file.Write(c[name])
		mustPack(err)
	}
	mustPack(archive.Close())
	return data.Bytes()
}

func (c contents) tarball(folder string) []byte {
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressed)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		mustPack(archive.WriteHeader(&tar.Header{Name: path.Join(folder, name), Size: int64(len(c[name])), Mode: int64(modeOf(name)), ModTime: modified}))
		_, err := archive.Write(c[name])
		mustPack(err)
	}
	mustPack(errors.Join(archive.Close(), compressed.Close()))
	return data.Bytes()
}

// mustPack is for writes to memory, which only a bad name can fail.
func mustPack(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
