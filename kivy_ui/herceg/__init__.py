"""The screens of A Herceg Nyer!"""
