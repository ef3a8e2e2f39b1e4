/** The commands for tokens and roles. */
package io.logloom.cli.access;
