package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/server"
	"github.com/baize-games/baize/internal/store"
)

func userCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "user",
		Short:             "Manage accounts, whether or not the server is running",
		Args:              cobra.NoArgs,
		PersistentPreRunE: readEnvironment,
		RunE:              func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	data := addDataFlags(cmd.PersistentFlags())
	cmd.AddCommand(&cobra.Command{
		Use:   "reset-password USER",
		Short: "Give a user, named by username or e-mail address, a new random password",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withUser(cmd.Context(), data, args[0], func(accounts *account.Service, user account.User) error {
				password := strings.ToLower(rand.Text()[:16])
				if err := accounts.SetPassword(cmd.Context(), user.ID, password); err != nil {
					return err
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s is signed out everywhere. The new password is: %s\n", user.Name, password)
				return err
			})
		},
	}, &cobra.Command{
		Use:   "set-role USER user|admin",
		Short: "Change a user's role",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withUser(cmd.Context(), data, args[0], func(accounts *account.Service, user account.User) error {
				if err := accounts.SetRole(cmd.Context(), user.ID, account.Role(args[1])); err != nil {
					return err
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s now has the role %s.\n", user.Name, args[1])
				return err
			})
		},
	}, exportUserCommand(data), deleteUserCommand(data), banCommand(data), &cobra.Command{
		Use:   "unban USER",
		Short: "Lift a ban",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withAnyone(cmd.Context(), data, args[0], func(accounts *account.Service, user account.User) error {
				if err := accounts.Unban(cmd.Context(), user.ID); err != nil {
					return err
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s is not banned.\n", user.Name)
				return err
			})
		},
	})
	return cmd
}

func banCommand(data dataPlace) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "ban USER",
		Short: "Sign out and keep out a user, named by username, e-mail address or id",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withAnyone(cmd.Context(), data, args[0], func(accounts *account.Service, user account.User) error {
				if err := accounts.Ban(cmd.Context(), user.ID, reason); err != nil {
					return err
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s is banned. To undo it: baize user unban %s\n", user.Name, user.ID)
				return err
			})
		},
	}
	cmd.Flags().StringVar(&reason, "reason", "", "what the user is told when they try to sign in")
	return cmd
}

// withUser is withAnyone for what a guest cannot have.
func withUser(ctx context.Context, data dataPlace, who string, work func(*account.Service, account.User) error) error {
	return withAnyone(ctx, data, who, func(accounts *account.Service, user account.User) error {
		if user.Guest() {
			return fmt.Errorf("%s is a guest, who must sign up first", user.Name)
		}
		return work(accounts, user)
	})
}

// withAnyone runs work on a user of a server. An id goes before a
// username, which anyone could choose to look like it.
func withAnyone(ctx context.Context, data dataPlace, who string, work func(*account.Service, account.User) error) error {
	return data.open(ctx, func(db *store.DB) error {
		accounts := account.New(db, slog.Default())
		accounts.OnBan = server.Relist
		user, err := account.Get(ctx, db, who)
		if err != nil {
			user, err = accounts.Find(ctx, who)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", who, err)
		}
		return work(accounts, user)
	})
}
