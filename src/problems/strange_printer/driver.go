// Feeds each grid on standard input to the solution, and writes what that returns to user.out.
package main

// The solution may have taken the usual names.
import (
	driverJSON "encoding/json"
	driverFmt "fmt"
	driverOS "os"
)

func main() {
	answers, err := driverOS.Create("user.out")
	for input := driverJSON.NewDecoder(driverOS.Stdin); err == nil && input.More(); {
		var grid [][]int
		if err = input.Decode(&grid); err == nil {
			_, err = driverFmt.Fprintln(answers, isPrintable(grid))
		}
	}
	if err != nil {
		panic(err)
	}
}
