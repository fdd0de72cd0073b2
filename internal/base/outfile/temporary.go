package outfile

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"
)

// BeforeFirst is called once, before the first temporary file exists. A main package sets
// it, to see that [AbandonAll] runs if a signal ends the process.
var BeforeFirst = func() {}

var (
	first      sync.Once
	unfinished sync.Map     // the names of the temporary files
	ending     sync.RWMutex // read while unfinished and the folders disagree
)

// prepare gets [BeforeFirst] done while the output is still being made.
var prepare = sync.OnceFunc(func() { go first.Do(BeforeFirst) })

// createTemporary takes a folder that is empty or ends with a separator.
func createTemporary(folder string, permissions fs.FileMode) (*os.File, error) {
	first.Do(BeforeFirst)
	ending.RLock()
	defer ending.RUnlock()
	name := folder + ".spv-" + strconv.FormatUint(rand.Uint64(), 36) + ".tmp"
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err == nil {
		unfinished.Store(name, nil)
	}
	return file, err
}

func renameTemporary(name, to string) error {
	ending.RLock()
	defer ending.RUnlock()
	err := os.Rename(name, to)
	if err == nil {
		unfinished.Delete(name)
	}
	return err
}

func removeTemporary(name string) {
	ending.RLock()
	defer ending.RUnlock()
	if _, is := unfinished.LoadAndDelete(name); is {
		_ = os.Remove(name)
	}
}

// AbandonAll is for a process that is about to end. No file can be created or committed after it.
func AbandonAll() {
	ending.Lock()
	for name := range unfinished.Range {
		_ = os.Remove(name.(string))
	}
}
