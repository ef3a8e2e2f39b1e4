/** {@code logloom check}, which {@code bin/check_logloom} makes a Nagios plugin of. */
package io.logloom.cli.monitoring;
