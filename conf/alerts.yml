# Alert rules; docs/investigate/alerts.md has the details. The master reads this file again when it changes.
# `logloom alert check` finds mistakes, and `logloom alert test` shows when rules would have fired.
# Webhook URLs are secrets: once there are any, let only the master's user read this file.

applications:

# - name: billing                # default/billing; or shop/billing, shop/billing/nightly, shop/*, "*"
#   alertRules:
#   - name: errors
#     query: "level:ERROR"
#     window: 5m                 # counts events as they arrive, however late they are
#     resultThreshold: 2         # fires on more than this many
#     retryInterval: 15          # then notifies again after 15 minutes at the earliest
#     groupBy: host              # each host fires and recovers by itself
#     alertProfiles: [oncall, chat]
#
#   - name: out-of-range         # a time range in the query takes the place of the window
#     query: "timestamp:[NOW-10MINUTES TO NOW] AND metric:[101 TO *] OR metric:[0 TO 49]"
#     notifyOnRecovery: false
#     alertProfiles: [chat]
#
#   - name: heartbeat
#     query: '"batch finished"'
#     window: 2h
#     resultThreshold: -1        # fires when nothing matches
#     alertProfiles: [pager]
#
#   emailProfiles:               # needs alerts.smtp.server in logloom-site.xml
#   - name: oncall
#     addresses: [ops@example.com]
#   slackProfiles:
#   - name: chat
#     url: https://hooks.example.com/services/abc
#   webhookProfiles:
#   - name: pager
#     url: https://pager.example.com/logloom
