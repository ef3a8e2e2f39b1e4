/**
 * The alert rules, and the YAML file that they come from: Pulse's, with a few more keys. A mistake
 * costs only the rule or profile that has it. The file holds secrets, so no message quotes it.
 */
package io.logloom.alerts.rules;
