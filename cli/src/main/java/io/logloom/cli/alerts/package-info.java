/** The commands that show, check, try out and silence alert rules. */
package io.logloom.cli.alerts;
