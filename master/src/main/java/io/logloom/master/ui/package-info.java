/**
 * The web UI: plain ES modules and CSS in this package's resources, which a browser runs as they
 * are. Every page is the same shell, and gets all its data from the public HTTP API.
 */
package io.logloom.master.ui;
