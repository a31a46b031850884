"""The screens of the set-up guides of A Herceg Nyer!"""
