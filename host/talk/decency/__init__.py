"""What a family room does not read out: threats, drink and drugs, sex, and insults aimed at somebody real."""
