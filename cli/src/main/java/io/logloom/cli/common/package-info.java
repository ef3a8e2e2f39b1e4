/** What the commands share: the options that find the master, and ways to print. */
package io.logloom.cli.common;
