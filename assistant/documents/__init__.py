"""Turns files into papers, renders pages and writes PDFs. The only user of PyMuPDF, in worker processes."""
