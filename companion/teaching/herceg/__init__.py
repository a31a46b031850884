"""The set-up guides of A Herceg Nyer!"""
