/**
 * The alert rules and their YAML file, which has Pulse's format with a few more keys. An error
 * disables only the rule or profile that has it. The file holds secrets, so no message quotes it.
 */
package io.logloom.alerts.rules;
