// Checks a head and a receipt with Go's own packages for transparency logs.
// Usage: check_proofs KEY HEAD RECEIPT ENTRIES, where ENTRIES is the output of `muster log --raw`.
package main

import (
	"encoding/base64"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func read(argument int) string { return string(must(os.ReadFile(os.Args[argument]))) }

// The size and root in a head that the key has signed.
func open(head string) (int64, tlog.Hash) {
	signed := must(note.Open([]byte(head), note.VerifierList(must(note.NewVerifier(os.Args[1])))))
	lines := strings.Split(signed.Text, "\n")
	return must(strconv.ParseInt(lines[1], 10, 64)), must(tlog.ParseHash(lines[2]))
}

func main() {
	open(read(2))
	path, head, _ := strings.Cut(read(3), "\n\n")
	size, root := open(head)
	lines := strings.Split(path, "\n")
	index := must(strconv.ParseInt(strings.TrimPrefix(lines[2], "index "), 10, 64))
	var proof tlog.RecordProof
	for _, line := range lines[3:] {
		proof = append(proof, must(tlog.ParseHash(line)))
	}
	entry := must(base64.StdEncoding.DecodeString(strings.Fields(read(4))[index]))
	if err := tlog.CheckRecord(proof, size, root, index, tlog.RecordHash(entry)); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Go accepts the head, and the proof of entry %d of %d.\n", index+1, size)
}
