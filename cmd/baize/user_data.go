package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/server"
)

func exportUserCommand(data dataPlace) *cobra.Command {
	return &cobra.Command{
		Use:   "export USER FILE.zip",
		Short: "Write all of a user's data to a new file",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withAnyone(cmd.Context(), data, args[0], func(accounts *account.Service, user account.User) error {
				file, err := os.OpenFile(args[1], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
				if err != nil {
					return err
				}
				accounts.Exports = server.StoredExports()
				if err := errors.Join(accounts.Export(cmd.Context(), user.ID, file), file.Close()); err != nil {
					return errors.Join(err, os.Remove(file.Name()))
				}
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "The data of %s is in %s.\n", user.Name, file.Name())
				return err
			})
		},
	}
}

func deleteUserCommand(data dataPlace) *cobra.Command {
	var sure bool
	cmd := &cobra.Command{
		Use:   "delete USER",
		Short: "Delete an account for good",
		Long: "Delete an account for good, named by username, e-mail address or id.\n\n" +
			"The user is signed out and can no longer sign in. The server then erases their data: within\n" +
			"a second if it is running, and otherwise when it next starts.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withAnyone(cmd.Context(), data, args[0], func(accounts *account.Service, user account.User) error {
				if !sure {
					return fmt.Errorf("this would delete %s (id %s) for good; to go on, add --yes", user.Name, user.ID)
				}
				if err := accounts.CloseAccount(cmd.Context(), user.ID); err != nil {
					return err
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "The account of %s is closed. A running server erases its data now, and a stopped one when it starts.\n", user.Name)
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&sure, "yes", false, "go on, though it cannot be undone")
	return cmd
}
