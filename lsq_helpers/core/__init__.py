"""The mathematics of the course, as the lessons derive it. Start with `line.py`.

statistics.py          mean, variance and the error of a line    lessons 2 and 3
line.py                the least-squares line                    lessons 4 and 6
fit.py                 the result of any fit
least_squares_fit.py   standard errors, intervals and bands      lesson 6
experiments.py         repeated experiments                      lesson 6
absolute.py            least absolute errors                     lesson 7
models.py              polynomials and other functions           lessons 8 and 11
curve.py               nonlinear models                          lesson 15
errors_in_x.py         York's line, and curves with errors in x  lesson 16
"""
